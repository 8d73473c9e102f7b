let xs = [];
let ys = [];

fn setup() {
    createCanvas(1280, 720);
    for i in 0..60 {
        xs.push(random(width));
        ys.push(random(height));
    }
    noFill();
}

fn draw() {
    background(255);
    for i in 0..60 {
        let x = xs[i];
        let y = ys[i];
        beginShape();
        for k in 0..300 {
            vertex(k * 4.2, y + (k % 7) * 3);
        }
        endShape();
    }
}
