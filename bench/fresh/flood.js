// Breadth-first search through a cave, with the places kept as strings in a set.
const COLS = 110;
const ROWS = 80;
const SIZE = 6;
const rock = new Set();

function setup() {
  createCanvas(COLS * SIZE, ROWS * SIZE);
  noStroke();
  for (let x = 0; x < COLS; x++) {
    for (let y = 0; y < ROWS; y++) {
      if (noise(x * 0.15, y * 0.15) > 0.62) rock.add(`${x},${y}`);
    }
  }
}

function distancesFrom(x, y) {
  const steps = new Map([[`${x},${y}`, 0]]);
  const queue = [[x, y]];
  while (queue.length) {
    const [cx, cy] = queue.shift();
    const here = steps.get(`${cx},${cy}`);
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      const nx = cx + dx;
      const ny = cy + dy;
      const key = `${nx},${ny}`;
      if (nx < 0 || ny < 0 || nx >= COLS || ny >= ROWS || rock.has(key) || steps.has(key)) continue;
      steps.set(key, here + 1);
      queue.push([nx, ny]);
    }
  }
  return steps;
}

function draw() {
  background(20);
  for (const [key, count] of distancesFrom(20 + (frameCount % 60), 40)) {
    if (count % 8 > 1) continue;
    const [x, y] = key.split(',').map(Number);
    fill(255 - count * 2, 120, count * 2);
    rect(x * SIZE, y * SIZE, SIZE, SIZE);
  }
}
