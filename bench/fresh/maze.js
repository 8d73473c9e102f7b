// A new maze on every frame, dug by backtracking and coloured by how deep the digger was.
const W = 10;
let cols, rows;
let grid = [];

class Cell {
  constructor(i, j) {
    this.i = i;
    this.j = j;
    this.walls = { top: true, right: true, bottom: true, left: true };
    this.visited = false;
    this.depth = 0;
  }

  pickNeighbor() {
    const around = [cellAt(this.i, this.j - 1), cellAt(this.i + 1, this.j), cellAt(this.i, this.j + 1), cellAt(this.i - 1, this.j)];
    const fresh = around.filter(cell => cell && !cell.visited);
    return fresh.length > 0 ? random(fresh) : undefined;
  }

  show(deepest) {
    const x = this.i * W;
    const y = this.j * W;
    const t = this.depth / deepest;
    noStroke();
    fill(40 + 215 * t, 70 + 90 * t, 190 - 130 * t);
    rect(x, y, W, W);
    stroke(15);
    if (this.walls.top) line(x, y, x + W, y);
    if (this.walls.left) line(x, y, x, y + W);
  }
}

function cellAt(i, j) {
  if (i < 0 || j < 0 || i >= cols || j >= rows) return undefined;
  return grid[i + j * cols];
}

function removeWalls(a, b) {
  if (a.i < b.i) a.walls.right = b.walls.left = false;
  else if (a.i > b.i) a.walls.left = b.walls.right = false;
  else if (a.j < b.j) a.walls.bottom = b.walls.top = false;
  else a.walls.top = b.walls.bottom = false;
}

function dig() {
  grid = [];
  for (let j = 0; j < rows; j++) {
    for (let i = 0; i < cols; i++) grid.push(new Cell(i, j));
  }
  const stack = [grid[0]];
  grid[0].visited = true;
  while (stack.length > 0) {
    const current = stack[stack.length - 1];
    const next = current.pickNeighbor();
    if (next) {
      next.visited = true;
      next.depth = stack.length;
      removeWalls(current, next);
      stack.push(next);
    } else {
      stack.pop();
    }
  }
}

function setup() {
  createCanvas(640, 480);
  cols = floor(width / W);
  rows = floor(height / W);
  strokeWeight(2);
}

function draw() {
  dig();
  const deepest = grid.reduce((most, cell) => max(most, cell.depth), 1);
  for (const cell of grid) cell.show(deepest);
}
