let counts = [];

function setup() {
    createCanvas(400, 400);
    pixelDensity(1);
    counts = new Array(width * height).fill(0);
}

function draw() {
    let a = -1.4 + frameCount * 0.001;
    let x = 0.1;
    let y = 0.1;
    counts.fill(0);
    for (let i = 0; i < 100000; i++) {
        let nextX = sin(a * y) + cos(a * x);
        y = sin(1.6 * x) + 0.7 * cos(1.6 * y);
        x = nextX;
        counts[floor(map(y, -2.1, 2.1, 0, height)) * width + floor(map(x, -2.1, 2.1, 0, width))]++;
    }
    loadPixels();
    for (let i = 0; i < counts.length; i++) {
        let light = 90 * Math.log(1 + counts[i]);
        pixels[4 * i] = light;
        pixels[4 * i + 1] = light;
        pixels[4 * i + 2] = light;
        pixels[4 * i + 3] = 255;
    }
    updatePixels();
}
