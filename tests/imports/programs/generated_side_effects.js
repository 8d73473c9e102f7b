// side effects, awkward names
let depth = 0;
let sort = [4, 11, 2];
let caption = "go";
class Boat {
  constructor(sort2) {
    this.type = sort2;
  }
  fill(total) {
    caption += depth *= total;
    this.type += total;
    return this.type;
  }
}
var abs = new Boat(1);
function setup() {
  console.log(depth);
  const use = { type: sort[0] += 2, fill: (steps) => Math.floor(abs.fill(100)), call() { return this.type; } };
  console.log(use.call(), use.fill(2));
  let label = "7";
  console.log(depth);
  console.log(sort.join(","));
  console.log(caption);
  console.log(abs.type);
  console.log(use.type);
  console.log(label);
}
