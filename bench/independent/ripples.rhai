// Raindrops spread rings across a pool.
let cols;
let rows;
let current = [];
let previous = [];
let damping = 0.985;

fn makeGrid() {
    let grid = [];
    for i in 0..cols {
        grid.push(Array(rows).fill(0));
    }
    return grid;
}

fn raindrop() {
    let x = floor(random(4, cols - 4));
    let y = floor(random(4, rows - 4));
    for i in -2..=2 {
        for j in -2..=2 {
            previous[x + i][y + j] = 400;
        }
    }
}

fn setup() {
    createCanvas(480, 360);
    pixelDensity(1);
    cols = width;
    rows = height;
    current = makeGrid();
    previous = makeGrid();
    background(10, 60, 110);
}

fn draw() {
    for i in 0..3 {
        raindrop();
    }
    loadPixels();
    for x in 1..cols - 1 {
        for y in 1..rows - 1 {
            let around = previous[x - 1][y] + previous[x + 1][y] + previous[x][y - 1] + previous[x][y + 1];
            current[x][y] = (around / 2 - current[x][y]) * damping;
            let index = (x + y * cols) * 4;
            pixels[index] = 10 + current[x][y] * 0.6;
            pixels[index + 1] = 60 + current[x][y] * 0.8;
            pixels[index + 2] = 110 + current[x][y];
        }
    }
    updatePixels();
    let temp = previous;
    previous = current;
    current = temp;
}
