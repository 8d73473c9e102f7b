const tile = 24;
let picture;

fn setup() {
    createCanvas(960, 600);
    picture = createImage(160, 100);
    picture.loadPixels();
    for x in 0..picture.width {
        for y in 0..picture.height {
            picture.set(x, y, color(x * 1.5, noise(x * 0.04, y * 0.04) * 255, y * 2.5));
        }
    }
    picture.updatePixels();
    textAlign(CENTER, CENTER);
    textSize(10);
    noStroke();
}

fn draw() {
    background(0);
    let glow = color(255, 220, 120);
    for x in range(0, width, tile) {
        for y in range(0, height, tile) {
            let sample = color(picture.get((x / 6 + frameCount) % picture.width, y / 6));
            let wave = sin(dist(x, y, width / 2, height / 2) * 0.02 - frameCount * 0.1);
            let mixed = lerpColor(sample, glow, map(wave, -1, 1, 0, 0.6));
            fill(mixed);
            rect(x + 1, y + 1, tile - 2, tile - 2, 4);
            let grey = (red(mixed) + green(mixed) + blue(mixed)) / 3;
            if grey > 128 {
                fill(0);
            } else {
                fill(255);
            }
            text(floor(grey / 2.56), x + tile / 2, y + tile / 2);
        }
    }
}
