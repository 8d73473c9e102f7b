function Knot(x, y) {
  p5.Vector.call(this, x, y, 0);
  this.speed = createVector(1, 0);
}
Knot.prototype = Object.create(p5.Vector.prototype);
Knot.prototype.drift = function (wind) {
  this.speed.add(wind);
  this.add(this.speed);
};

function Pipe() {}
Pipe.prototype.gap = 30;

var winds = [];
var tail = [];
var count = 0;

function setup() {
  var knot = new Knot(2, 4);
  winds.push(createVector(0, 1));
  knot.drift(winds[count + 5]);
  tail[count - 1] = knot;
  console.log(knot.mag(), tail.length, new Pipe().gap);
}
