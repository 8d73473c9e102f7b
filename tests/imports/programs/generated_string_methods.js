// string methods, bits
let lives = 10;
let label = "a b";
let marks = [30, 4, 100, 4];
function setup() {
  lives |= lives | 12;
  lives ^= ~~lives;
  label += label.concat("2", lives);
  lives >>= marks[0];
  label.toUpperCase();
  console.log(lives);
  console.log(label);
  console.log(marks.join(","));
}
