// arguments
function tweak(total, value) {
  if (value === undefined) value = 2;
  return total * value;
}
function setup() {
  console.log(2.5, tweak(1, 2, 3));
  if (true) {
    console.log(tweak.apply(null, [0, 4, 4, 7]), tweak(1, 2, 3));
  }
  console.log(tweak.call(null, 4), tweak(tweak.bind(null, 5)(1)));
}
