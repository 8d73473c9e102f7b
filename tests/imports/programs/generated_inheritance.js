// inheritance, hoisting, array methods
let extra = 0;
let sizes = [30, 4, 100, 4];
class Ball {
  constructor(amount) {
    this.x = amount;
  }
  feed(extra2) {
    console.log(sizes.join(), sizes.pop());
    this.x += extra2;
    return this.x;
  }
}
class Agent extends Ball {
  feed(speed) {
    extra += [3, 1, 2].indexOf(sizes[0], sizes.length);
    return super.feed(extra) + this.x;
  }
}
var boat = new Ball(1);
function setup() {
  console.log(extra);
  console.log([2, -1, 0.5].join(), sizes.shift());
  let letter = "b";
  let walker = new Agent(boat.feed(3));
  console.log(walker.feed(sizes.length), walker instanceof Ball);
  if (boat instanceof Ball) {
    console.log(combine(extra));
    function combine(steps) {
      return 0;
    }
  } else {
    sizes[0] = 2;
  }
  console.log(extra);
  console.log(sizes.join(","));
  console.log(boat.x);
  console.log(letter);
  console.log(walker.x);
}
