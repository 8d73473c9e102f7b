class P {
  constructor() {
    this.x = 1;
  }
  toString() {
    return "P" + this.x;
  }
}
function setup() {
  console.log("at " + new P());
  console.log(`${new P()}`);
}
