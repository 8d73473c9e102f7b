let xs = [];
let ys = [];
let sizes = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 2000; i++) {
        xs.push(random(width));
        ys.push(random(height));
        sizes.push(random(10, 40));
    }
    fill(240, 120, 60);
    noStroke();
}

function draw() {
    background(255);
    push();
    drawingContext.shadowColor = "rgba(0, 0, 0, 0.5)";
    drawingContext.shadowBlur = 12;
    drawingContext.shadowOffsetX = 4;
    drawingContext.shadowOffsetY = 4;
    for (let i = 0; i < 2000; i++) {
        circle(xs[i], ys[i], sizes[i]);
    }
    pop();
}
