// typed arrays, dates, array methods
const levels = new Int32Array(4);
const moment = new Date(1999, 0, 31);
function setup() {
  let alive = true;
  console.log(levels.map((v) => v * 100.5).join());
  moment.setUTCMinutes(1 * 13);
  var cells = Array.from(levels);
  console.log(levels.join(" "));
  console.log(moment.getTime());
  console.log(alive);
  console.log(cells.join(","));
}
