// JSON, types
var phrase = "go";
const combine = (total) => total;
function setup() {
  console.log("red" + 2, Array.isArray([3, 1, 2]));
  console.log(phrase, false && true);
  let stock = JSON.parse('{"b": 1e2, "a": -0.5, "1": 0}');
  let ages = JSON.parse('{"b": 1e2, "a": -0.5, "1": 0}');
  console.log(typeof combine, false);
  console.log(phrase);
  console.log(stock.a, stock.b);
  console.log(ages.a, ages.b);
}
