// shadowing, classes
let total = 0;
function nudge() {
  console.log(total);
  var total = 2;
}
class Rocket {
  fuel = total * total;
  history = [];
  feed(gap) {
    this.history.push(gap);
    return this.describe().history.length + this.fuel;
  }
  describe() {
    for (let total = 0; total < 2; total++) console.log(total);
    var depth = total;
    return this;
  }
}
var walker = new Rocket(1);
function setup() {
  total++;
  nudge();
  if (total !== walker.feed()) {
    console.log(total);
    {
      let total = 2;
      total -= 0.5;
      for (let total = 0; total < 2; total++) console.log(walker.fuel);
    }
    for (let total = 0; total < 2; total++) console.log(total);
  }
  console.log(total);
  console.log(walker.fuel);
}
