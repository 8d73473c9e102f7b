function setup() {
  let a = [5, 6];
  for (let i in a) console.log(i + 1);
}
