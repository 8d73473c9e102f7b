function setup() {
  let a = [];
  if (a.push(1) == 1) console.log("first");
  else console.log("not");
}
