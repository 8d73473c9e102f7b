function setup() {
    createCanvas(1280, 720);
    noStroke();
}

function draw() {
    background(230);
    for (let i = 0; i < 40; i++) {
        fill(random(255), random(255), random(255));
        circle(random(width), random(height), 180);
    }
    filter(POSTERIZE, 5);
    filter(DILATE);
    filter(INVERT);
    filter(GRAY);
    filter(THRESHOLD, 0.4);
}
