class Deck {
  sort() {}
}
function setup() {
  console.log([10, 9, 1].sort().join(","));
}
