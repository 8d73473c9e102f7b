let xs = [];
let ys = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 5000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    stroke(0, 150);
}

function draw() {
    background(255);
    for (let i = 0; i < 5000; i++) {
        let x = xs[i];
        let y = ys[i];
        line(x, y, x + 30, y + 17);
    }
}
