// Further on: Conway's Game of Life, where each cell lives or dies by its neighbors.
// Draw cells with the mouse. Space pauses, C clears and R fills the grid at random.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";

const CELL = 8;
const COLUMNS = 80;
const ROWS = 45;

let framesPerGeneration = 5;
let paused = false;
// ages[row][column] is how many generations a cell has lived. An empty cell holds 0.
let ages;

fn setup() {
    createCanvas(COLUMNS * CELL, ROWS * CELL);
    noStroke();
    ages = makeGrid(randomAge);
}

fn draw() {
    if mouseIsPressed {
        paint();
    } else if !paused && frameCount % framesPerGeneration == 0 {
        ages = makeGrid(nextAge);
    }

    background(PAPER);
    for (cells, row) in ages {
        for (age, column) in cells {
            if age > 0 {
                fill(if age == 1 { CORAL } else if age < 8 { TEAL } else { INK });
                square(column * CELL, row * CELL, CELL - 1, 2);
            }
        }
    }
}

// Makes a new grid by asking the function `ageAt` about each cell.
fn makeGrid(ageAt) {
    let grid = [];
    for row in 0..ROWS {
        grid.push([]);
        for column in 0..COLUMNS {
            grid[row].push(ageAt(row, column));
        }
    }
    grid
}

fn randomAge(row, column) {
    if random() < 0.25 { 1 } else { 0 }
}

// The whole rule: three neighbors give life, and two keep it.
fn nextAge(row, column) {
    let age = ages[row][column];
    let neighbors = countNeighbors(row, column);
    if neighbors == 3 || (neighbors == 2 && age > 0) { age + 1 } else { 0 }
}

// The grid wraps around, so the cells on opposite edges are neighbors.
fn countNeighbors(row, column) {
    let count = 0;
    for down in -1..=1 {
        let cells = ages[(row + down + ROWS) % ROWS];
        for across in -1..=1 {
            let isItself = down == 0 && across == 0;
            if !isItself && cells[(column + across + COLUMNS) % COLUMNS] > 0 {
                count += 1;
            }
        }
    }
    count
}

// Fills in the mouse's path since the last frame, so a quick stroke has no gaps.
fn paint() {
    for along in range(0, 1, 0.02) {
        let row = floor(lerp(mouseY, pmouseY, along) / CELL);
        let column = floor(lerp(mouseX, pmouseX, along) / CELL);
        if row >= 0 && row < ROWS && column >= 0 && column < COLUMNS {
            ages[row][column] = 1;
        }
    }
}

fn keyPressed() {
    switch key {
        " " => { paused = !paused; }
        "c" | "C" => { ages = makeGrid(|row, column| 0); }
        "r" | "R" => { ages = makeGrid(randomAge); }
    }
}
