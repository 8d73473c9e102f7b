let xs = [];
let ys = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 60; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    noFill();
}

function draw() {
    background(255);
    for (let i = 0; i < 60; i++) {
        let x = xs[i];
        let y = ys[i];
        beginShape();
        for (let k = 0; k < 300; k++) {
            vertex(k * 4.2, y + (k % 7) * 3);
        }
        endShape();
    }
}
