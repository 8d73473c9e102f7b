function setup() {
    createCanvas(1280, 720);
    noStroke();
}

function draw() {
    background(255);
    push();
    for (let i = 0; i < 6; i++) {
        drawingContext.filter = `blur(${2 + i * 4}px)`;
        fill(i * 40, 120, 255 - i * 40);
        circle(140 + i * 200, 300 + frameCount, 300);
    }
    pop();
}
