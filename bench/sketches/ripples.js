// Raindrops spread rings across a pool.
let cols;
let rows;
let current = [];
let previous = [];
let damping = 0.985;

function makeGrid() {
    let grid = [];
    for (let i = 0; i < cols; i++) {
        grid.push(new Array(rows).fill(0));
    }
    return grid;
}

function raindrop() {
    let x = floor(random(4, cols - 4));
    let y = floor(random(4, rows - 4));
    for (let i = -2; i <= 2; i++) {
        for (let j = -2; j <= 2; j++) {
            previous[x + i][y + j] = 400;
        }
    }
}

function setup() {
    createCanvas(480, 360);
    pixelDensity(1);
    cols = width;
    rows = height;
    current = makeGrid();
    previous = makeGrid();
    background(10, 60, 110);
}

function draw() {
    for (let i = 0; i < 3; i++) {
        raindrop();
    }
    loadPixels();
    for (let x = 1; x < cols - 1; x++) {
        for (let y = 1; y < rows - 1; y++) {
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
