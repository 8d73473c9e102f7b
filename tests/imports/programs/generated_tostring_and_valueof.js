// toString and valueOf, closures
const stock = { b: 3, a: 0, red: 5 };
let heights = [4, 11, 2];
class Walker {
  constructor(amount) { this.fuel = amount; }
  feed(extra) { return heights.length; }
  valueOf() { return this.fuel; }
}
var walker = new Walker(1);
const measure = (gap) => gap;
function setup() {
  stock[walker] = measure(0.5);
  stock[walker] = walker * 2;
  const kit = [];
  for (var col = 0; col < 3; col++) {
    let steps = +walker;
    kit.push(() => col + steps);
  }
  console.log(kit.map((f) => f()).join(), kit[0]());
  console.log(stock.a, stock.b);
  console.log(heights.join(","));
  console.log(walker.fuel);
}
