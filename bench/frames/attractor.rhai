let counts = [];

fn setup() {
    createCanvas(400, 400);
    pixelDensity(1);
    counts = Array(width * height).fill(0);
}

fn draw() {
    let a = -1.4 + frameCount * 0.001;
    let x = 0.1;
    let y = 0.1;
    counts.fill(0);
    for i in 0..100000 {
        let nextX = sin(a * y) + cos(a * x);
        y = sin(1.6 * x) + 0.7 * cos(1.6 * y);
        x = nextX;
        counts[floor(map(y, -2.1, 2.1, 0, height)) * width + floor(map(x, -2.1, 2.1, 0, width))] += 1;
    }
    loadPixels();
    for i in 0..counts.length {
        let light = 90 * log(1 + counts[i]);
        pixels[4 * i] = light;
        pixels[4 * i + 1] = light;
        pixels[4 * i + 2] = light;
        pixels[4 * i + 3] = 255;
    }
    updatePixels();
}
