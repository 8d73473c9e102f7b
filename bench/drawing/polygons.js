let xs = [];
let ys = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 3000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    fill(127, 150);
}

function draw() {
    background(255);
    for (let i = 0; i < 3000; i++) {
        let x = xs[i];
        let y = ys[i];
        triangle(x, y, x + 24, y + 6, x + 8, y + 20);
    }
}
