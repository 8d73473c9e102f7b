// accessors and statics, dates
const start = new Date(Date.UTC(2020, 1, 29, 13, 5, 9));
class Rocket {
  constructor(speed) { this.stored = speed; }
  get fuel() {
    start.setUTCMonth(2 * 13);
    return this.stored;
  }
  set fuel(speed2) { this.stored = Date.UTC(2000, 0 * 5, 1); }
  move(offset) { return (this.fuel += offset); }
}
let walker = new Rocket(3);
function setup() {
  const table = {
    b: -1,
    get a() { return this.b * 2; },
    set a(lives) { this.b = lives; },
  };
  table.a = -3;
  if (false) {
    let queue = [5];
  } else {
    start.setUTCMinutes(2 * 13);
  }
  walker.fuel = start.getMinutes();
  console.log(start.getTime());
  console.log(walker.fuel);
  console.log(table.a, table.b);
}
