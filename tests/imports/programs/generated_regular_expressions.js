// regular expressions, short circuits, destructuring
let level = 0;
function setup() {
  (![3, 1, 2]) || level++;
  let alive = !"a";
  const crate = /[a-z]/g;
  const kit = "to be".replace(/\d+/, "$2$1");
  for (let kit2; (kit2 = crate.exec(kit)); ) {
    console.log(kit2[0], kit2[1], kit2.index, crate.lastIndex);
  }
  let { a: entry, ...prices } = { b: level, a: 25 / 2 };
  let alive2 = !alive;
  console.log(level);
  console.log(alive);
  console.log(entry);
  console.log(prices.a, prices.b);
  console.log(alive2);
}
