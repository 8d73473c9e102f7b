// switch, side effects, numbers
let trail = [1, 2];
const table = { b: 3, a: 0, red: 5 };
function setup() {
  console.log(trail[0] += 2, (1).toFixed(0));
  trail[0] = table.a = 4;
  trail[0] = 12;
  console.log(trail.join(","));
  console.log(table.a, table.b);
}
