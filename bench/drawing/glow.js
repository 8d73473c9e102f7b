function setup() {
    createCanvas(1280, 720);
    fill(255, 230, 170);
    noStroke();
}

function draw() {
    background(10, 10, 30);
    push();
    drawingContext.shadowColor = "orange";
    drawingContext.shadowBlur = 120;
    circle(640, 360, 500 + frameCount);
    pop();
}
