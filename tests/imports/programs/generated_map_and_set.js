// Map and Set
const unique = new Set();
const seen = new Map([[1, 5], ["1", 6]]);
function setup() {
  for (const choice of unique) console.log(choice, unique.delete(choice));
  seen.set(100, 1 % 2);
  for (let n = 0; n < 2; n++) {
    console.log(false, (true ? n : n) !== n);
  }
  for (const input of unique) console.log(input, unique.delete("7"));
  unique.forEach((answer, answer2) => console.log(answer2, answer));
  console.log([...unique].join());
  console.log(seen.size, [...seen.keys()].join(), [...seen.values()].join());
}
