// types, keys
let table = { z: 1, a: 2 };
var letter = "Hello";
function setup() {
  let heights = [-1, 0.5];
  table[letter] = (table[letter] || 0) + 1;
  let counts = { b: 25 % 3, a: 2 };
  console.log("x,y", false || false);
  console.log(table.a, table.b);
  console.log(letter);
  console.log(heights.join(","));
  console.log(counts.a, counts.b);
}
