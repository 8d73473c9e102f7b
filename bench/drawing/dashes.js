let xs = [];
let ys = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 1000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    noFill();
    stroke(0, 150);
    strokeWeight(2);
}

function draw() {
    background(255);
    drawingContext.setLineDash([6, 5]);
    drawingContext.lineDashOffset = frameCount;
    for (let i = 0; i < 1000; i++) {
        let x = xs[i];
        let y = ys[i];
        circle(x, y, 40);
        line(x, y, x + 90, y + 51);
    }
}
