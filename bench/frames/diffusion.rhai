let grid = [];
let next = [];
let feed = 0.055;
let kill = 0.062;

fn setup() {
    createCanvas(300, 300);
    pixelDensity(1);
    for x in 0..width {
        grid[x] = [];
        next[x] = [];
        for y in 0..height {
            grid[x][y] = #{ a: 1, b: 0 };
            next[x][y] = #{ a: 1, b: 0 };
        }
    }
    for i in 0..30 {
        let left = floor(random(10, width - 20));
        let top = floor(random(10, height - 20));
        for x in left..(left + 10) {
            for y in top..(top + 10) {
                grid[x][y].b = 1;
            }
        }
    }
}

fn spreadA(x, y) {
    let sides = grid[x - 1][y].a + grid[x + 1][y].a + grid[x][y - 1].a + grid[x][y + 1].a;
    let corners = grid[x - 1][y - 1].a + grid[x + 1][y - 1].a + grid[x - 1][y + 1].a + grid[x + 1][y + 1].a;
    return sides * 0.2 + corners * 0.05 - grid[x][y].a;
}

fn spreadB(x, y) {
    let sides = grid[x - 1][y].b + grid[x + 1][y].b + grid[x][y - 1].b + grid[x][y + 1].b;
    let corners = grid[x - 1][y - 1].b + grid[x + 1][y - 1].b + grid[x - 1][y + 1].b + grid[x + 1][y + 1].b;
    return sides * 0.2 + corners * 0.05 - grid[x][y].b;
}

fn react() {
    for x in 1..(width - 1) {
        for y in 1..(height - 1) {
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

fn draw() {
    react();
    react();
    loadPixels();
    for x in 0..width {
        for y in 0..height {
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
