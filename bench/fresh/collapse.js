// Wave-function collapse with pipe tiles. A few cells are settled each frame, and a full board starts again.
const DIM = 28;
const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
let tiles = [];
let board = [];

class Tile {
  constructor(edges) {
    this.edges = edges;
    this.allowed = [[], [], [], []];
  }

  analyze() {
    tiles.forEach((other, index) => {
      for (let side = 0; side < 4; side++) {
        if (this.edges[side] === other.edges[(side + 2) % 4]) this.allowed[side].push(index);
      }
    });
  }

  show(x, y, w) {
    for (let side = 0; side < 4; side++) {
      if (this.edges[side] === 0) continue;
      stroke(this.edges[side] === 1 ? '#f2b134' : '#4fb0c6');
      line(x, y, x + (SIDES[side][0] * w) / 2, y + (SIDES[side][1] * w) / 2);
    }
  }
}

function setup() {
  createCanvas(560, 560);
  const shapes = [[0, 0, 0, 0], [1, 0, 1, 0], [1, 1, 0, 0], [1, 1, 1, 0], [2, 0, 2, 0], [2, 2, 0, 0], [1, 2, 1, 2]];
  const seen = new Set();
  for (let edges of shapes) {
    for (let turn = 0; turn < 4; turn++) {
      if (!seen.has(edges.join(''))) tiles.push(new Tile(edges));
      seen.add(edges.join(''));
      edges = [edges[3], edges[0], edges[1], edges[2]];
    }
  }
  for (const tile of tiles) tile.analyze();
  startOver();
}

function startOver() {
  board = [];
  for (let i = 0; i < DIM * DIM; i++) board.push({ collapsed: false, options: tiles.map((tile, index) => index) });
}

function collapseOne() {
  const open = board.filter(cell => !cell.collapsed);
  open.sort((a, b) => a.options.length - b.options.length);
  if (open.length === 0 || open[0].options.length === 0) {
    startOver();
    return;
  }
  const cell = random(open.filter(other => other.options.length === open[0].options.length));
  cell.collapsed = true;
  cell.options = [random(cell.options)];
}

function propagate() {
  for (let j = 0; j < DIM; j++) {
    for (let i = 0; i < DIM; i++) {
      const cell = board[i + j * DIM];
      if (cell.collapsed) continue;
      for (let side = 0; side < 4; side++) {
        const x = i + SIDES[side][0];
        const y = j + SIDES[side][1];
        if (x < 0 || y < 0 || x >= DIM || y >= DIM) continue;
        const neighbor = board[x + y * DIM];
        if (neighbor.options.length === tiles.length) continue;
        let valid = [];
        for (const option of neighbor.options) valid = valid.concat(tiles[option].allowed[(side + 2) % 4]);
        cell.options = cell.options.filter(option => valid.includes(option));
      }
    }
  }
}

function draw() {
  for (let n = 0; n < 14; n++) {
    collapseOne();
    propagate();
  }

  background(18, 22, 34);
  const w = width / DIM;
  strokeWeight(4);
  board.forEach((cell, index) => {
    const x = (index % DIM) * w;
    const y = floor(index / DIM) * w;
    if (cell.collapsed) {
      tiles[cell.options[0]].show(x + w / 2, y + w / 2, w);
    } else {
      noStroke();
      fill(map(cell.options.length, 0, tiles.length, 140, 35));
      rect(x + 1, y + 1, w - 2, w - 2);
    }
  });
}
