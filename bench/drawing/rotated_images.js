let xs = [];
let ys = [];
let sprite;

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 2000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    let stamp = createGraphics(48, 48);
    stamp.fill(40, 120, 200);
    stamp.triangle(2, 46, 24, 2, 46, 46);
    sprite = stamp.get();
    imageMode(CENTER);
}

function draw() {
    background(255);
    for (let i = 0; i < 2000; i++) {
        push();
        translate(xs[i], ys[i]);
        rotate(i + frameCount * 0.02);
        scale(0.5 + (i % 10) / 10);
        image(sprite, 0, 0);
        pop();
    }
}
