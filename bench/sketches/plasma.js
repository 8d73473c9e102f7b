function setup() {
    createCanvas(400, 300);
    pixelDensity(1);
}

function draw() {
    let t = frameCount * 0.05;
    loadPixels();
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            let wave = sin(x * 0.03 + t) + sin(y * 0.04 - t) + sin((x + y) * 0.02 + t) + cos(dist(x, y, 200, 150) * 0.05);
            let index = 4 * (y * width + x);
            pixels[index] = 128 + 127 * sin(wave * PI / 2);
            pixels[index + 1] = 128 + 127 * cos(wave * PI / 2);
            pixels[index + 2] = map(wave, -4, 4, 0, 255);
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
}
