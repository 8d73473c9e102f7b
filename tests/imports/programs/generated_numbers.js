// numbers, destructuring
var values = [30, 4, 100, 4];
let extra = 10;
let prices = { b: 3, a: 0, red: 5 };
function setup() {
  console.log(Math.floor(100).toString(16), true);
  if (!false) {
    let { pos: { x: steps }, list: [input] } = { pos: { x: Math.pow(0, 2) }, list: [Math.pow(3, 2), 25] };
  } else {
    values[0] = values.length;
    let [answer, value] = Math.floor(10).toString(2);
  }
  if (false) {
    for (let k of values) {
      if (values.length < 6) values.push(false ? k : 0);
      [extra, prices.a] = [values[0], extra];
    }
    let { a: input2, ...counts } = { b: extra, a: extra };
  } else {
    console.log(extra % (3 ** 3), Math.floor(extra).toString(16));
    let { a: entry, ...counts2 } = { b: extra, a: 0 ** 3 };
  }
  console.log(values.join(","));
  console.log(extra);
  console.log(prices.a, prices.b);
}
