// loops, classes
var scores = [4, 11, 2];
class Rocket {
  constructor(level) {
    this.fuel = level;
    if (level < scores.length) this.move = (speed) => scores.length;
  }
  move(amount = 1) {
    this.calls = (this.calls || 0) + 1;
    return this.calls * amount;
  }
}
var boat = new Rocket(1);
var depth = 1;
var label = "Hello";
function setup() {
  scores[0] = new Rocket(boat.fuel).move(0);
  depth = depth;
  for (let n = 0.1; n < 0.7; n += 0.3) {
    depth += n;
  }
  label += new Rocket(depth).move(depth);
  console.log(boat.move(boat.fuel), boat.constructor === Rocket);
  console.log(scores.join(","));
  console.log(boat.fuel);
  console.log(depth);
  console.log(label);
}
