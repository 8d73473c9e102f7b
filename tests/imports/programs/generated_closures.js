// closures, coercion, labels
let lives = 1;
function setup() {
  weigh: for (let i = 0; i < 3; i++) {
    for (const n of [2, 0, 1]) {
      if (n > i) break weigh;
      let gap = 3 + null;
      console.log(false + 2, n);
    }
    console.log(i);
  }
  measure: for (let n2 = 0; n2 < 3; n2++) {
    for (const col of [2, 0, 1]) {
      if (false) break measure;
      lives += isNaN("to be");
      let alive = Boolean("2" + false);
    }
    console.log(n2);
  }
  const data = [];
  for (var col2 = 0; col2 < 3; col2++) {
    var tally = 0 - "0";
    data.push(() => col2 + tally++);
  }
  console.log(data.map((f) => f()).join(), data[0]());
  console.log(lives);
}
