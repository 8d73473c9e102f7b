// labels, shadowing
var tally = 10;
let trail = [4, 11, 2];
function setup() {
  function nudge() {
    console.log(tally);
    var tally = 1;
  }
  nudge();
  var phrase = true ? ("a" + "7") : " pad ";
  nudge2: for (let j = 0; j < 3; j++) {
    for (const i of [2, 0, 1]) {
      if (2 < tally) continue nudge2;
      console.log(tally);
      {
        let tally = 3;
        console.log(i);
      }
    }
    console.log(j);
  }
  if (trail.length < 6) trail.push(trail[0]);
  console.log(tally);
  console.log(trail.join(","));
  console.log(phrase);
}
