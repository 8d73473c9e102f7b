let xs = [];
let ys = [];

fn setup() {
    createCanvas(1280, 720);
    for i in 0..5000 {
        xs.push(random(width));
        ys.push(random(height));
    }
    stroke(0, 150);
}

fn draw() {
    background(255);
    for i in 0..5000 {
        let x = xs[i];
        let y = ys[i];
        line(x, y, x + 30, y + 17);
    }
}
