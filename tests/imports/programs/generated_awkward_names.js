// awkward names, accessors and statics
class Agent {
  constructor(max) { this.stored = max; }
  get loop() {
    console.log("Sun" + "café", "red" !== "pear");
    var scores = [10, 9, 1, 20];
    return this.stored;
  }
  set loop(total) { this.stored = total * 2; }
  pop(score) { return (this.loop += score); }
}
var sync = new Agent(2);
let go = [4, 11, 2];
function setup() {
  console.log(sync.pop(-3), [2 - 12, go.length].join());
  let marks = go.sort();
  const map = { loop: 2, pop: (nil) => go.length, includes() { return this.loop; } };
  console.log(map.includes(), map.pop(2));
  console.log(sync.loop);
  console.log(go.join(","));
  console.log(marks.join(","));
  console.log(map.loop);
}
