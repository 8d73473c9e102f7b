let xs = [];
let ys = [];
let sprite;

fn setup() {
    createCanvas(1280, 720);
    for i in 0..3000 {
        xs.push(random(width));
        ys.push(random(height));
    }
    let stamp = createGraphics(32, 32);
    stamp.fill(200, 80, 40);
    stamp.circle(16, 16, 28);
    sprite = stamp.get();
}

fn draw() {
    background(255);
    for i in 0..3000 {
        let x = xs[i];
        let y = ys[i];
        image(sprite, x, y, 40, 40);
    }
}
