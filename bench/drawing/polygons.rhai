let xs = [];
let ys = [];

fn setup() {
    createCanvas(1280, 720);
    for i in 0..3000 {
        xs.push(random(width));
        ys.push(random(height));
    }
    fill(127, 150);
}

fn draw() {
    background(255);
    for i in 0..3000 {
        let x = xs[i];
        let y = ys[i];
        triangle(x, y, x + 24, y + 6, x + 8, y + 20);
    }
}
