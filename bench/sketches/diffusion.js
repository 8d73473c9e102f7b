let grid = [];
let next = [];
let feed = 0.055;
let kill = 0.062;

function setup() {
    createCanvas(300, 300);
    pixelDensity(1);
    for (let x = 0; x < width; x++) {
        grid[x] = [];
        next[x] = [];
        for (let y = 0; y < height; y++) {
            grid[x][y] = { a: 1, b: 0 };
            next[x][y] = { a: 1, b: 0 };
        }
    }
    for (let i = 0; i < 30; i++) {
        let left = floor(random(10, width - 20));
        let top = floor(random(10, height - 20));
        for (let x = left; x < left + 10; x++) {
            for (let y = top; y < top + 10; y++) {
                grid[x][y].b = 1;
            }
        }
    }
}

function spreadA(x, y) {
    let sides = grid[x - 1][y].a + grid[x + 1][y].a + grid[x][y - 1].a + grid[x][y + 1].a;
    let corners = grid[x - 1][y - 1].a + grid[x + 1][y - 1].a + grid[x - 1][y + 1].a + grid[x + 1][y + 1].a;
    return sides * 0.2 + corners * 0.05 - grid[x][y].a;
}

function spreadB(x, y) {
    let sides = grid[x - 1][y].b + grid[x + 1][y].b + grid[x][y - 1].b + grid[x][y + 1].b;
    let corners = grid[x - 1][y - 1].b + grid[x + 1][y - 1].b + grid[x - 1][y + 1].b + grid[x + 1][y + 1].b;
    return sides * 0.2 + corners * 0.05 - grid[x][y].b;
}

function react() {
    for (let x = 1; x < width - 1; x++) {
        for (let y = 1; y < height - 1; y++) {
            let a = grid[x][y].a;
            let b = grid[x][y].b;
            next[x][y].a = constrain(a + spreadA(x, y) - a * b * b + feed * (1 - a), 0, 1);
            next[x][y].b = constrain(b + 0.5 * spreadB(x, y) + a * b * b - (kill + feed) * b, 0, 1);
        }
    }
    let old = grid;
    grid = next;
    next = old;
}

function draw() {
    react();
    react();
    loadPixels();
    for (let x = 0; x < width; x++) {
        for (let y = 0; y < height; y++) {
            let shade = constrain(floor((grid[x][y].a - grid[x][y].b) * 255), 0, 255);
            let index = (x + y * width) * 4;
            pixels[index] = shade;
            pixels[index + 1] = shade;
            pixels[index + 2] = shade;
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
}
