function setup() {
  let a = new Array(3);
  let n = 0;
  a.forEach(() => n++);
  console.log(n);
  let b = [];
  b[5] = 1;
  n = 0;
  b.forEach(() => n++);
  console.log(n);
  console.log(b.filter((x) => true).length);
}
