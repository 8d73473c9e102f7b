function setup() {
    createCanvas(240, 160);
    pixelDensity(1);
}

function draw() {
    let low = color(10, 30, 120);
    let high = color(250, 200, 60);
    for (let x = 0; x < width; x++) {
        for (let y = 0; y < height; y++) {
            let shade = lerpColor(low, high, noise(x * 0.02, y * 0.02, frameCount * 0.03));
            set(x, y, color(red(shade), green(shade), x));
        }
    }
    updatePixels();
}
