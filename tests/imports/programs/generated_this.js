// this, labels
let note = "Hello";
class Boat {
  constructor(energy) {
    this.x = energy;
  }
  step(gap) {
    console.log(note, false && true);
    let heights = [10, 9, 1, 20];
    this.x += gap;
    return this.x;
  }
}
let boat = new Boat(3);
let sizes = [1, 2];
function setup() {
  note += note;
  const bump = boat.step.bind(boat, 2);
  measure: {
    if (false && false) break measure;
    let active = (7 > (-3)) && (true && true);
    if (sizes.length < 6) sizes.push(100);
  }
  const boat2 = {
    x: 2.5,
    step: function (extra) {
      const self = this;
      const inner = { x: 100, read: () => { return self.x; } };
      return inner.read() + extra;
    },
  };
  console.log(boat2.step(boat2.step.bind(boat2)(boat2.step.bind(boat2)(5))));
  console.log(note);
  console.log(boat.x);
  console.log(sizes.join(","));
  console.log(boat2.x);
}
