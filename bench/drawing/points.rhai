let xs = [];
let ys = [];

fn setup() {
    createCanvas(1280, 720);
    for i in 0..20000 {
        xs.push(random(width));
        ys.push(random(height));
    }
    strokeWeight(2);
}

fn draw() {
    background(255);
    for i in 0..20000 {
        let x = xs[i];
        let y = ys[i];
        point(x, y);
    }
}
