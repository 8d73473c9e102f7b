// Four ways to sort race each other, a few sweeps to a frame. Whichever finishes gets a new shuffle.
const COUNT = 800;
let lanes = [];

function swap(values, a, b) {
  const kept = values[a];
  values[a] = values[b];
  values[b] = kept;
}

function bubblePass(values, n) {
  for (let j = 0; j < values.length - n - 1; j++) {
    if (values[j] > values[j + 1]) swap(values, j, j + 1);
  }
}

function selectionPass(values, n) {
  let least = n;
  for (let j = n + 1; j < values.length; j++) {
    if (values[j] < values[least]) least = j;
  }
  swap(values, n, least);
}

function insertionPass(values, n) {
  for (let j = n; j > 0 && values[j - 1] > values[j]; j--) swap(values, j, j - 1);
}

function oddEvenPass(values, n) {
  for (let j = n % 2; j + 1 < values.length; j += 2) {
    if (values[j] > values[j + 1]) [values[j], values[j + 1]] = [values[j + 1], values[j]];
  }
}

function setup() {
  createCanvas(800, 520);
  colorMode(HSB, 360, 100, 100);
  const methods = { bubble: bubblePass, selection: selectionPass, insertion: insertionPass, 'odd-even': oddEvenPass };
  for (const name of Object.keys(methods)) {
    const values = Array.from({ length: COUNT }, (_, i) => i / COUNT);
    lanes.push({ name, pass: methods[name], values: shuffle(values), done: 0 });
  }
}

function draw() {
  background(230, 30, 12);
  const h = height / lanes.length;
  lanes.forEach((lane, row) => {
    for (let n = 0; n < 12; n++) {
      lane.pass(lane.values, lane.done);
      lane.done++;
      if (lane.done === COUNT) {
        lane.values = shuffle(lane.values);
        lane.done = 0;
      }
    }
    const base = (row + 1) * h;
    for (let i = 0; i < COUNT; i++) {
      stroke(lane.values[i] * 300, 75, 95);
      line(i, base, i, base - lane.values[i] * (h - 24));
    }
    noStroke();
    fill(0, 0, 100);
    text(`${lane.name}: ${lane.done} sweeps`, 8, row * h + 16);
  });
}
