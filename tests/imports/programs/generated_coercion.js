// coercion, keys, inheritance
var offset = 0;
let table = { b: 3, a: 0, red: 5 };
let values = [1, 2];
class Counter {
  constructor(level) {
    this.age = level;
  }
  feed(lives) {
    table["c"] = values[0];
    this.age += lives;
    return this.age;
  }
}
let agent = new Counter(1);
let title = "12";
let result = 0;
function setup() {
  offset += agent instanceof Counter;
  console.log("to be", agent instanceof Counter);
  title += values[0];
  for (const row of values) {
    result += 1;
    result++;
  }
  console.log(offset);
  console.log(table.a, table.b);
  console.log(values.join(","));
  console.log(agent.age);
  console.log(title);
  console.log(result);
}
