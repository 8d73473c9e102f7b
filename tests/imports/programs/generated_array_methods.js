// array methods, destructuring
var marks = [4, 11, 2];
function setup() {
  let alive = true || true;
  console.log(marks.join(), marks.shift());
  let active = false;
  let sizes = [marks, marks.reduceRight((total, offset) => total + total, 3), [marks, 0, marks].flat()].flat();
  var queue = [12, 0];
  console.log(marks.join(","));
  console.log(alive);
  console.log(active);
  console.log(sizes.join(","));
  console.log(queue.join(","));
}
