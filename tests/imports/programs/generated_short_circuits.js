// short circuits, prototypes, keys
const ages = { z: 1, a: 2 };
var values = [4, 11, 2];
function setup() {
  var depth = 2;
  let gap = ages["z"] || 1;
  console.log("" + [5].join("-"), "Sun" === "a");
  (!false) || depth++;
  for (const i of values) {
    console.log(Object.keys(ages).join());
  }
  console.log(ages.a, ages.b);
  console.log(values.join(","));
  console.log(depth);
  console.log(gap);
}
