const tile = 24;
let picture;

function setup() {
    createCanvas(960, 600);
    picture = createImage(160, 100);
    picture.loadPixels();
    for (let x = 0; x < picture.width; x++) {
        for (let y = 0; y < picture.height; y++) {
            picture.set(x, y, color(x * 1.5, noise(x * 0.04, y * 0.04) * 255, y * 2.5));
        }
    }
    picture.updatePixels();
    textAlign(CENTER, CENTER);
    textSize(10);
    noStroke();
}

function draw() {
    background(0);
    let glow = color(255, 220, 120);
    for (let x = 0; x < width; x += tile) {
        for (let y = 0; y < height; y += tile) {
            let sample = color(picture.get((x / 6 + frameCount) % picture.width, y / 6));
            let wave = sin(dist(x, y, width / 2, height / 2) * 0.02 - frameCount * 0.1);
            let mixed = lerpColor(sample, glow, map(wave, -1, 1, 0, 0.6));
            fill(mixed);
            rect(x + 1, y + 1, tile - 2, tile - 2, 4);
            let grey = (red(mixed) + green(mixed) + blue(mixed)) / 3;
            if (grey > 128) {
                fill(0);
            } else {
                fill(255);
            }
            text(floor(grey / 2.56), x + tile / 2, y + tile / 2);
        }
    }
}
