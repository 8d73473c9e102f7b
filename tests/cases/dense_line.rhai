fn setup() {
    createCanvas(200, 100);
    background(40);
    noFill();
    stroke(255, 200, 0);
    beginShape();
    for t in 0..3000 {
        vertex(10 + t * 0.06 + 0.8 * cos(t * 1.9), 50 + 30 * sin(t * 0.004) + 0.8 * sin(t * 1.9));
    }
    endShape();
}
