let xs = [];
let ys = [];
let sizes = [];
let icon;

async function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 3000; i++) {
        xs.push(random(width));
        ys.push(random(height));
        sizes.push(random(20, 60));
    }
    icon = await loadImage("svg_icon.svg");
}

function draw() {
    background(255);
    for (let i = 0; i < 3000; i++) {
        image(icon, xs[i], ys[i], sizes[i], sizes[i]);
    }
}
