let xs = [];
let ys = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 2000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    textSize(14);
}

function draw() {
    background(255);
    for (let i = 0; i < 2000; i++) {
        let x = xs[i];
        let y = ys[i];
        text("sketch " + i % 100, x, y);
    }
}
