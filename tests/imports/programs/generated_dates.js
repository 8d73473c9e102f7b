// dates, labels
const birthday = new Date(0);
var energy = 0;
function setup() {
  weigh: {
    if (birthday.toDateString() === " pad ") break weigh;
    let done = birthday == new Date("2010-05-06");
  }
  birthday.setDate(2 * 13);
  shrink: for (let k = 0; k < 3; k++) {
    for (let n = 0; n < 3; n++) {
      if (n > k) break shrink;
      energy--;
    }
    console.log(k);
  }
  console.log(birthday.getTime());
  console.log(energy);
}
