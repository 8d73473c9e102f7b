let xs = [];
let ys = [];
let sprite;

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 3000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    let stamp = createGraphics(32, 32);
    stamp.fill(200, 80, 40);
    stamp.circle(16, 16, 28);
    sprite = stamp.get();
}

function draw() {
    background(255);
    for (let i = 0; i < 3000; i++) {
        let x = xs[i];
        let y = ys[i];
        image(sprite, x, y, 40, 40);
    }
}
