// errors, prototypes
var marks = [1, 2];
function Tile(level) {
  this.x = level;
  this.feed = function (speed) {
    level++;
    return this.x + level + marks.length;
  };
}
let seed = new Tile(1);
var speed2 = 10;
function tweak(energy) {
  Tile.prototype.feed = function (extra) { return this.x - seed.feed(energy, 1); };
  console.log(seed.feed(speed2), seed.hasOwnProperty("feed"));
  return energy;
}
function setup() {
  console.log(seed.feed(marks.length), seed.hasOwnProperty("feed"));
  for (let col = 0; col < 3; col++) {
    let heights = [col, col];
  }
  speed2 -= false ? tweak(7) : seed.feed(1, 1);
  console.log(marks.join(","));
  console.log(seed.x);
  console.log(speed2);
}
