let grid;
let cols = 400;
let rows = 300;

function emptyGrid() {
    let columns = new Array(cols);
    for (let i = 0; i < cols; i++) {
        columns[i] = new Array(rows).fill(0);
    }
    return columns;
}

function isFree(i, j) {
    return i >= 0 && i < cols && j < rows && grid[i][j] == 0;
}

function setup() {
    createCanvas(cols, rows);
    pixelDensity(1);
    grid = emptyGrid();
    for (let i = 0; i < 40000; i++) {
        grid[floor(random(cols))][floor(random(rows))] = floor(random(80, 256));
    }
}

function draw() {
    for (let step = 0; step < 2; step++) {
        let next = emptyGrid();
        for (let i = 0; i < cols; i++) {
            for (let j = 0; j < rows; j++) {
                let grain = grid[i][j];
                if (grain > 0) {
                    let side = random(1) < 0.5 ? -1 : 1;
                    if (isFree(i, j + 1)) {
                        next[i][j + 1] = grain;
                    } else if (isFree(i + side, j + 1)) {
                        next[i + side][j + 1] = grain;
                    } else {
                        next[i][j] = grain;
                    }
                }
            }
        }
        grid = next;
    }
    loadPixels();
    for (let i = 0; i < cols; i++) {
        for (let j = 0; j < rows; j++) {
            let index = 4 * (j * cols + i);
            pixels[index] = grid[i][j];
            pixels[index + 1] = grid[i][j] * 0.8;
            pixels[index + 2] = 30;
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
}
