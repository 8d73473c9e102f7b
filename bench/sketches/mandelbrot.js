const maxIterations = 100;

function setup() {
    createCanvas(640, 360);
    pixelDensity(1);
}

function draw() {
    let w = 3.5 + 0.5 * sin(frameCount * 0.05);
    let h = w * height / width;
    loadPixels();
    for (let x = 0; x < width; x++) {
        for (let y = 0; y < height; y++) {
            let ca = -0.6 - w / 2 + x * w / width;
            let cb = -h / 2 + y * h / height;
            let a = 0;
            let b = 0;
            let n = 0;
            while (n < maxIterations && a * a + b * b < 16) {
                let nextA = a * a - b * b + ca;
                b = 2 * a * b + cb;
                a = nextA;
                n++;
            }
            let bright = sqrt(n / maxIterations) * 255;
            if (n == maxIterations) {
                bright = 0;
            }
            let index = (x + y * width) * 4;
            pixels[index] = bright;
            pixels[index + 1] = bright * 0.7;
            pixels[index + 2] = 80;
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
}
