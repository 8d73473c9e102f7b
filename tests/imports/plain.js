// Everyday teaching code, all of which has a plain translation.
const rule = [0, 1, 0, 1, 1, 0, 1, 0];
let cells;
let sparks = [];
let score;

class Spark {
  constructor(x) {
    this.position = createVector(x, 0);
    this.life = 3;
  }

  isOut() {
    return this.life <= 0;
  }
}

function setup() {
  cells = new Array(9);
  for (let i = 0; i < cells.length; i++) {
    cells[i] = i == 4 ? 1 : 0;
  }
  score = 0;
}

function nextState(left, own, right) {
  return rule[7 - parseInt("" + left + own + right, 2)];
}

function draw() {
  const next = cells.slice();
  for (let i = 1; i < cells.length - 1; i++) {
    next[i] = nextState(cells[i - 1], cells[i], cells[i + 1]);
  }
  cells = next;
  const kept = [];
  for (let i = 0; i < sparks.length; i++) {
    sparks[i].life--;
    if (!sparks[i].isOut()) kept.push(sparks[i]);
  }
  sparks = kept;
  sparks.push(new Spark(score));
  for (let angle = 0; angle < 1; angle += 0.1) score++;
  print("Score: " + score, cells.join(""), sparks.length);
}
