// bits, this, arguments
function advance2(amount, input) {
  input = input || 3;
  return amount * input;
}
class Boat {
  constructor(gap) {
    this.x = gap;
  }
  tick(total) {
    let found = false;
    this.x += total;
    return this.x;
  }
}
var seed = new Boat(2);
var caption = "12";
function setup() {
  var score = 10;
  function advance(weight) {
    return this.x + advance2(score, -1);
  }
  seed.report = advance;
  console.log(seed.report(1), advance.call({ x: advance2.call(null, 10) }, 2));
  score ^= advance2(undefined);
  score = seed.tick.bind(seed)(seed.tick.bind(seed)(score));
  caption += score;
  console.log(seed.x);
  console.log(caption);
  console.log(score);
}
