// keys, equality, dates
const birthday = new Date(1999, 0, 31);
const ages = { z: 1, a: 2 };
let cells = [4, 11, 2];
function setup() {
  console.log(true, ["", 0].indexOf("2") >= 0);
  birthday.setDate(2 * 13);
  ages["b"] = cells.length;
  console.log(birthday.getTime());
  console.log(ages.a, ages.b);
  console.log(cells.join(","));
}
