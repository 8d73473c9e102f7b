// prototypes, accessors and statics, Map and Set
let sizes = [4, 11, 2];
const registry = new Map([["b", 1], ["a", 2]]);
const visited = new Set([3, 1, 3]);
function setup() {
  for (const row of sizes) {
    console.log(registry.get("a"), true && true);
  }
  visited.add("0");
  console.log(undefined, "" === "to be");
  console.log(sizes.join(","));
  console.log(registry.size, [...registry.keys()].join(), [...registry.values()].join());
  console.log([...visited].join());
}
