// results, JSON, equality
var cells = [4, 11, 2];
const shrink = (energy) => cells.push(energy);
function setup() {
  console.log(cells.forEach((amount) => { ((cells == amount) ? 25 : amount); }) + "");
  console.log(true, true);
  console.log(shrink(6 + 4));
  if (cells.length < 6) cells.push(6);
  let ages = JSON.parse('{"b": 1e2, "a": -0.5, "1": 0}');
  console.log(cells.join(","));
  console.log(ages.a, ages.b);
}
