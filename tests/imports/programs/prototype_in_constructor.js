function Seed(size) {
  this.size = size;
  Seed.prototype.grow = function () {
    this.size *= 2;
  };
}
function setup() {
  const seed = new Seed(3);
  seed.grow();
  console.log(seed.size);
}
