// holes, labels
var queue = [4, 11, 2];
var gap = 10;
function setup() {
  for (const j of queue) {
    if (queue[j] == null) {
      gap *= true ? 7 : j;
    }
  }
  for (const note in queue) console.log(note + 1);
  if (0 in queue) {
    measure: {
      if (true && (gap <= gap)) break measure;
      queue.length = 0;
      gap += 1;
    }
  }
  delete queue[0];
  console.log(queue.join(","));
  console.log(gap);
}
