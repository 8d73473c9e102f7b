// typed arrays, this
const levels = new Float64Array(4);
class Tile {
  constructor(speed) {
    this.age = speed;
  }
  update(depth) {
    levels[7] -= 70000;
    this.age += depth;
    return this.age;
  }
}
var player = new Tile(1);
var heights = [4, 11, 2];
var extra = 1;
function setup() {
  const grow = player.update.bind(new Tile(9));
  function adjust(gap) {
    return this.age + gap;
  }
  player.check = adjust;
  console.log(player.check(1), adjust.call({ age: heights[0] }, 2));
  extra++;
  extra += player.update.bind(player)(heights[0]);
  console.log(levels.join(" "));
  console.log(player.age);
  console.log(heights.join(","));
  console.log(extra);
}
