// equality, switch
let steps = 4;
let phrase = "12";
function setup() {
  console.log(false ? (true ? "" : "red") : ("a" + "x,y"), false == "1");
  steps--;
  console.log(true, false);
  if (false) {
    for (var j = 0; j < 2; j++) {
      console.log(true, [6, 4] === phrase);
    }
  } else {
    phrase += steps + steps;
  }
  let value = "0";
  console.log(steps);
  console.log(phrase);
  console.log(value);
}
