// A one-dimensional automaton whose rule and neighbourhoods are spelt out as strings of bits.
const CELLS = 300;
const LINES = 150;

function setup() {
  createCanvas(CELLS, LINES);
  pixelDensity(1);
}

function next(row, rule) {
  const result = [];
  for (let i = 0; i < row.length; i++) {
    const around = '' + row[(i + CELLS - 1) % CELLS] + row[i] + row[(i + 1) % CELLS];
    result[i] = parseInt(rule[7 - parseInt(around, 2)]);
  }
  return result;
}

function draw() {
  const rule = (30 + frameCount * 4).toString(2).padStart(8, '0');
  let row = Array.from({ length: CELLS }, () => round(random()));
  loadPixels();
  for (let y = 0; y < LINES; y++) {
    row.forEach((cell, x) => set(x, y, cell ? 0 : 255));
    row = next(row, rule);
  }
  updatePixels();
}
