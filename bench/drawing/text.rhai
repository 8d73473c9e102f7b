let xs = [];
let ys = [];

fn setup() {
    createCanvas(1280, 720);
    for i in 0..2000 {
        xs.push(random(width));
        ys.push(random(height));
    }
    textSize(14);
}

fn draw() {
    background(255);
    for i in 0..2000 {
        let x = xs[i];
        let y = ys[i];
        text("sketch " + i % 100, x, y);
    }
}
