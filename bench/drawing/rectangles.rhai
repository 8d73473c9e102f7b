let xs = [];
let ys = [];

fn setup() {
    createCanvas(1280, 720);
    for i in 0..5000 {
        xs.push(random(width));
        ys.push(random(height));
    }
    fill(127, 150);
}

fn draw() {
    background(255);
    for i in 0..5000 {
        let x = xs[i];
        let y = ys[i];
        rect(x, y, 20, 14);
    }
}
