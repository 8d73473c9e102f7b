// Sand and water trickle over ledges and fall back in at the top.
const EMPTY = 0;
const WATER = 1;
const SAND = 2;
const STONE = 3;
const grain = 2;
const shades = [[20, 20, 30], [60, 130, 230], [235, 195, 110], [130, 130, 130]];
let cols;
let rows;
let grid = [];

function canEnter(x, y, kind) {
    return x >= 0 && x < cols && y < rows && grid[y][x] < kind;
}

function swapCells(x1, y1, x2, y2) {
    let temp = grid[y1][x1];
    grid[y1][x1] = grid[y2][x2];
    grid[y2][x2] = temp;
}

function fall() {
    for (let x = 0; x < cols; x++) {
        if (grid[0][x] === EMPTY) {
            swapCells(x, rows - 1, x, 0);
        }
    }
    for (let y = rows - 2; y >= 0; y--) {
        for (let x = 0; x < cols; x++) {
            let kind = grid[y][x];
            if (kind === EMPTY || kind === STONE) {
                continue;
            }
            let side = random() < 0.5 ? -1 : 1;
            if (canEnter(x, y + 1, kind)) {
                swapCells(x, y, x, y + 1);
            } else if (canEnter(x + side, y + 1, kind)) {
                swapCells(x, y, x + side, y + 1);
            } else if (kind === WATER && canEnter(x + side, y, kind)) {
                swapCells(x, y, x + side, y);
            }
        }
    }
}

function setup() {
    createCanvas(360, 260);
    pixelDensity(1);
    cols = width / grain;
    rows = height / grain;
    for (let y = 0; y < rows; y++) {
        grid[y] = [];
        for (let x = 0; x < cols; x++) {
            grid[y][x] = random([EMPTY, EMPTY, EMPTY, EMPTY, EMPTY, SAND, WATER]);
        }
    }
    for (let i = 0; i < 20; i++) {
        let left = floor(random(cols - 25));
        let level = floor(random(20, rows - 10));
        for (let j = 0; j < 25; j++) {
            grid[level][left + j] = STONE;
        }
    }
}

function draw() {
    for (let i = 0; i < 4; i++) {
        fall();
    }
    loadPixels();
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            let shade = shades[grid[floor(y / grain)][floor(x / grain)]];
            let index = (x + y * width) * 4;
            pixels[index] = shade[0];
            pixels[index + 1] = shade[1];
            pixels[index + 2] = shade[2];
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
}
