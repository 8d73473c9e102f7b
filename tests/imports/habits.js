// Each part prints what JavaScript makes of it.

var total = 0, label;
const twice = n => n * 2;

class Body {
  static count = 0;
  tag = "body";
  constructor(x, y = 5) {
    this.x = x;
    this.y = y;
    Body.count++;
  }
  get sum() { return this.x + this.y; }
  move(dx, dy) { this.x += dx; this.y += dy || 1; }
  isFar() { if (this.x > 10) return true; }
  static origin() { return new Body(0, 0); }
}

class Mover extends Body {
  move(dx) { super.move(dx * 2); }
}

function Cell(state) {
  this.state = state;
  this.flip = function () { this.state = !this.state; };
}
Cell.prototype.show = function (prefix) { return (prefix || "cell") + ` is ${this.state}\n$`.trim(); };

function Wall() { Cell.call(this, true); }
Wall.prototype = Object.create(Cell.prototype);

function kind(n) {
  switch (n) {
    case 0:
    case 1: return "small";
    case 2: total += 100;
    default: return "large";
  }
}

function setup() {
  let canvas = createCanvas(60, 40);
  canvas.parent(document.body);
  const mover = new Mover(1);
  mover.move(3);
  console.log([mover.x, mover.y, mover.sum, mover.tag, Body.origin().y, Body.count, mover instanceof Body].join());
  if (!mover.isFar() && !mover.target) console.log("near"); // Neither is a boolean.
  let wall = new Wall();
  wall.flip();
  console.log(wall.show(), kind(1), kind(2), total);

  let list = [1, 2, 3, 4, 5, 6];
  for (let i = 0; i < list.length; i++) {
    if (list[i] % 2) continue;
    list.splice(i, 1);
  }
  for (let i = list.length - 1; i >= 0; i--) total += list[i];
  for (var k = 0; k <= 1; k += 0.25) last = k;
  console.log(list.join("-"), total, k, last, label === undefined);

  let later = [], holes = [];
  for (let i = 0; i <= 4; i += 2) later.push(() => i);
  for (let i = 1; i < 3; i++) holes[i] = i;
  let grid = new Array(2).fill().map((_, i) => new Array(2).fill(i));
  [grid[0], grid[1]] = [grid[1], grid[0]];
  const [first, ...rest] = [...list, 9];
  const { x } = mover;
  console.log(later.map(f => f()).join(), holes.length, grid[0][1], first, rest.length, x, Math.max(...rest));
  let at = 0, a, b;
  a = b = list[at++] + list[at++];
  let missing = list[7];
  console.log(a, b, at, missing ? "there" : "not", 7.9 | 0, 1 + (2 > 1), [10, 9].sort().join(), list.filter(n => n - 1).map(twice).join());
  const counter = { n: 0, up() { this.n++; return this; } };
  counter.up().n += 2;
  console.log(parseInt("" + 1 + 0 + 1, 2), counter.n, "a-a".replace("a", "b"), 2 ** 3 ** 2, (1 + 2) * 3 - (4 - 1), 1 << 2 + 1, "ab".split("").reverse().join(""));
}
