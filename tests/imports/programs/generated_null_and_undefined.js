// null and undefined, classes, hoisting
var marks = [30, 4, 100, 4];
let level = 4;
class Seed {
  fuel = (12 * (-3)) + 5;
  history = [];
  tick(total) {
    this.history.push(total);
    return this.describe().history.length + this.fuel;
  }
  describe() {
    if (marks.length < 6) marks.push(true ? level : level);
    return this;
  }
}
let ball2 = new Seed(3);
function setup() {
  let ball = new Seed(ball2.fuel);
  ball2.tick = (level2) => true ? 2 : 1;
  console.log(Object.keys(ball).join());
  let gap = level;
  ball2.fuel += new Seed(ball.fuel).tick(marks.length);
  console.log(marks.join(","));
  console.log(level);
  console.log(ball2.fuel);
  console.log(ball.fuel);
  console.log(gap);
}
