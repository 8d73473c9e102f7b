function round(x) {
  return floor0(x) + 100;
}
function floor0(x) {
  return x;
}
function setup() {
  console.log(Math.round(1.26));
}
