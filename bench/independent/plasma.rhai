// Overlapping sine waves colour every pixel.
let t = 0;

fn setup() {
    createCanvas(300, 220);
    pixelDensity(1);
}

fn draw() {
    let cx = width / 2 + cos(t * 0.7) * 90;
    let cy = height / 2 + sin(t * 0.9) * 70;
    loadPixels();
    for y in 0..height {
        for x in 0..width {
            let v = sin(x * 0.04 + t);
            v += sin(y * 0.05 - t * 1.3);
            v += sin((x + y) * 0.025 + t * 0.5);
            v += sin(sqrt(sq(x - cx) + sq(y - cy)) * 0.07);
            let index = 4 * (y * width + x);
            pixels[index] = 128 + 127 * sin(v * HALF_PI);
            pixels[index + 1] = 128 + 127 * cos(v * HALF_PI + t);
            pixels[index + 2] = map(v, -4, 4, 40, 255);
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
    t += 0.05;
}
