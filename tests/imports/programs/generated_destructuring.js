// destructuring, holes, bits
let heights = [1, 2];
function setup() {
  var level = "2" | 0;
  heights.length = 0;
  if ((level >>> 0) & 1) console.log(((-1) >>> 0).toString(16));
  delete heights[1];
  level &= "" | 0;
  console.log(heights.join(","));
  console.log(level);
}
