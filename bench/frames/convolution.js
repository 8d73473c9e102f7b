let picture;

function weigh(x, y, kernel) {
    let r = 0;
    let g = 0;
    let b = 0;
    for (let i = 0; i < 3; i++) {
        for (let j = 0; j < 3; j++) {
            let index = 4 * (x + i - 1 + (y + j - 1) * picture.width);
            r += picture.pixels[index] * kernel[i][j];
            g += picture.pixels[index + 1] * kernel[i][j];
            b += picture.pixels[index + 2] * kernel[i][j];
        }
    }
    return [r, g, b];
}

function setup() {
    createCanvas(480, 360);
    pixelDensity(1);
    picture = createImage(width, height);
    picture.loadPixels();
    for (let i = 0; i < width * height; i++) {
        picture.pixels[4 * i] = 255 * noise(i % width * 0.05, floor(i / width) * 0.05);
        picture.pixels[4 * i + 1] = i % 200;
        picture.pixels[4 * i + 2] = 120;
        picture.pixels[4 * i + 3] = 255;
    }
    picture.updatePixels();
}

function draw() {
    let k = -1 - sin(frameCount * 0.1);
    let kernel = [[k, k, k], [k, 1 - 8 * k, k], [k, k, k]];
    background(0);
    loadPixels();
    for (let y = 1; y < height - 1; y++) {
        for (let x = 1; x < width - 1; x++) {
            let shade = weigh(x, y, kernel);
            let index = 4 * (x + y * width);
            pixels[index] = shade[0];
            pixels[index + 1] = shade[1];
            pixels[index + 2] = shade[2];
        }
    }
    updatePixels();
}
