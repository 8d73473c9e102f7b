let cols;
let rows;
let current = [];
let previous = [];
let damping = 0.985;

fn setup() {
    createCanvas(600, 400);
    pixelDensity(1);
    cols = width;
    rows = height;
    for i in 0..cols {
        current[i] = [];
        previous[i] = [];
        for j in 0..rows {
            current[i][j] = 0;
            previous[i][j] = 0;
        }
    }
}

fn draw() {
    background(0);
    for drop in 0..5 {
        previous[floor(random(1, cols - 1))][floor(random(1, rows - 1))] = 2000;
    }
    loadPixels();
    for i in 1..cols - 1 {
        for j in 1..rows - 1 {
            let around = previous[i - 1][j] + previous[i + 1][j] + previous[i][j - 1] + previous[i][j + 1];
            current[i].pad(j, ());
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
