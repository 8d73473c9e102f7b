let xs = [];
let ys = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 20000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    strokeWeight(2);
}

function draw() {
    background(255);
    for (let i = 0; i < 20000; i++) {
        let x = xs[i];
        let y = ys[i];
        point(x, y);
    }
}
