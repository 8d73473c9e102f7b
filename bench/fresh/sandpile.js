// An abelian sandpile: a cell with four grains or more gives one to each neighbour.
const COLORS = [[16, 16, 40], [40, 110, 190], [250, 200, 60], [200, 50, 70]];
let piles;

function makeGrid() {
  const grid = [];
  for (let x = 0; x < width; x++) grid.push(new Array(height).fill(0));
  return grid;
}

function setup() {
  createCanvas(240, 240);
  pixelDensity(1);
  piles = makeGrid();
  piles[120][120] = 60000;
  piles[70][80] = 20000;
  piles[175][160] = 20000;
}

function topple() {
  const next = makeGrid();
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      const grains = piles[x][y];
      next[x][y] += grains % 4;
      if (grains >= 4) {
        const share = floor(grains / 4);
        if (x > 0) next[x - 1][y] += share;
        if (x < width - 1) next[x + 1][y] += share;
        if (y > 0) next[x][y - 1] += share;
        if (y < height - 1) next[x][y + 1] += share;
      }
    }
  }
  piles = next;
}

function draw() {
  for (let i = 0; i < 25; i++) topple();

  loadPixels();
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      const col = piles[x][y] < 4 ? COLORS[piles[x][y]] : [255, 255, 255];
      const index = (x + y * width) * 4;
      pixels[index] = col[0];
      pixels[index + 1] = col[1];
      pixels[index + 2] = col[2];
      pixels[index + 3] = 255;
    }
  }
  updatePixels();
}
