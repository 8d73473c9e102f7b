// Each frame rubs out part of a sudoku and solves it again by backtracking.
let grid;
let given;

function fits(row, col, digit) {
  for (let i = 0; i < 9; i++) {
    if (grid[row][i] === digit || grid[i][col] === digit) return false;
  }
  const top = row - (row % 3);
  const left = Math.floor(col / 3) * 3;
  for (let r = top; r < top + 3; r++) {
    for (let c = left; c < left + 3; c++) {
      if (grid[r][c] === digit) return false;
    }
  }
  return true;
}

function solve(place) {
  if (place === 81) return true;
  const row = Math.floor(place / 9);
  const col = place % 9;
  if (grid[row][col]) return solve(place + 1);
  for (let digit = 1; digit <= 9; digit++) {
    if (!fits(row, col, digit)) continue;
    grid[row][col] = digit;
    if (solve(place + 1)) return true;
  }
  grid[row][col] = 0;
  return false;
}

function setup() {
  createCanvas(450, 450);
  textAlign(CENTER, CENTER);
  textSize(26);
  grid = Array.from({ length: 9 }, () => Array(9).fill(0));
  solve(0);
}

function draw() {
  for (let puzzle = 0; puzzle < 60; puzzle++) {
    grid = grid.map(row => row.map(digit => (random() < 0.62 ? 0 : digit)));
    given = grid.map(row => row.map(digit => digit > 0));
    solve(0);
  }
  background(255);
  for (let row = 0; row < 9; row++) {
    for (let col = 0; col < 9; col++) {
      fill(given[row][col] ? 0 : 'royalblue');
      text(grid[row][col], col * 50 + 25, row * 50 + 25);
    }
  }
}
