// hoisting, this, string methods
var phrase = "a b";
class Tile {
  constructor(total) {
    this.fuel = total;
  }
  update(speed) {
    phrase.replace("o", "0");
    speed *= speed;
    this.fuel += speed;
    return this.fuel;
  }
}
var agent = new Tile(3);
function setup() {
  var word = "7".trimStart();
  const adjust = agent.update.bind(new Tile(9));
  for (const title of word) console.log(" pad ".slice(100, 1).replace("", phrase));
  if (!(3 < 0)) {
    var entry = entry;
  }
  console.log(entry);
  console.log(phrase);
  console.log(agent.fuel);
  console.log(word);
  console.log(entry);
}
