// classes, arguments
var energy = 4;
function weigh(tally, answer) {
  if (typeof answer == "undefined") answer = 1;
  return tally * answer;
}
class Ball {
  fuel = weigh(weigh.bind(null, energy)(2), 0.5);
  history = [];
  update(total) {
    this.history.push(total);
    return this.describe().history.length + this.fuel;
  }
  describe() {
    console.log(1, weigh());
    return this;
  }
}
var player = new Ball(3);
function setup() {
  if (!(!false)) {
    energy++;
  }
  console.log((energy < energy) ? energy : player.fuel, weigh(1, 2, 3));
  var caption = "7";
  player.update = (score) => weigh(3);
  player.update = (gap) => player.update();
  console.log(energy);
  console.log(player.fuel);
  console.log(caption);
}
