function Boat() {
  this.x = 0;
  this.drift = function (amount) {
    this.x += 1;
  };
}
function Cloud() {
  this.drift = function () {};
}
function setup() {
  const boat = new Boat();
  boat.drift();
  console.log(boat.x);
}
