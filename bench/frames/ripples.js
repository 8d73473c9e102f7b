let cols, rows;
let current = [];
let previous = [];
let damping = 0.985;

function setup() {
    createCanvas(600, 400);
    pixelDensity(1);
    cols = width;
    rows = height;
    for (let i = 0; i < cols; i++) {
        current[i] = [];
        previous[i] = [];
        for (let j = 0; j < rows; j++) {
            current[i][j] = 0;
            previous[i][j] = 0;
        }
    }
}

function draw() {
    background(0);
    for (let drop = 0; drop < 5; drop++) {
        previous[floor(random(1, cols - 1))][floor(random(1, rows - 1))] = 2000;
    }
    loadPixels();
    for (let i = 1; i < cols - 1; i++) {
        for (let j = 1; j < rows - 1; j++) {
            let around = previous[i - 1][j] + previous[i + 1][j] + previous[i][j - 1] + previous[i][j + 1];
            current[i][j] = (around / 2 - current[i][j]) * damping;
            let index = (i + j * cols) * 4;
            pixels[index] = current[i][j];
            pixels[index + 1] = current[i][j] + 20;
            pixels[index + 2] = current[i][j] + 60;
        }
    }
    updatePixels();
    let swap = previous;
    previous = current;
    current = swap;
}
