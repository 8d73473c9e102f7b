function total(...parts) {
  return parts.reduce((a, b) => a + b, 0);
}
function setup() {
  const counts = new Map();
  for (const word of "to be, or not to be".split(/\W+/)) counts.set(word, (counts.get(word) ?? 0) + 1);
  console.log([...counts.keys()].join(" "), new Set([1, 1, 2]).size, total(1, 2, 3));
  console.log(JSON.stringify(JSON.parse('{"b":1,"a":[2]}')), Object.keys({ z: 1, a: 2 }).join(""));
}
