// A turning emboss kernel lights a picture from changing sides.
let source;
let result;

function makeKernel(angle) {
    let kernel = [];
    for (let j = -1; j <= 1; j++) {
        let row = [];
        for (let i = -1; i <= 1; i++) {
            row.push(i * cos(angle) + j * sin(angle));
        }
        kernel.push(row);
    }
    kernel[1][1] = 1;
    return kernel;
}

function filterPixel(img, x, y, kernel) {
    let r = 0;
    let g = 0;
    let b = 0;
    for (let j = 0; j < kernel.length; j++) {
        for (let i = 0; i < kernel.length; i++) {
            let px = constrain(x + i - 1, 0, img.width - 1);
            let py = constrain(y + j - 1, 0, img.height - 1);
            let index = (px + py * img.width) * 4;
            r += img.pixels[index] * kernel[j][i];
            g += img.pixels[index + 1] * kernel[j][i];
            b += img.pixels[index + 2] * kernel[j][i];
        }
    }
    return [r, g, b];
}

function setup() {
    createCanvas(480, 180);
    pixelDensity(1);
    source = createImage(240, 180);
    result = createImage(240, 180);
    source.loadPixels();
    for (let y = 0; y < source.height; y++) {
        for (let x = 0; x < source.width; x++) {
            let index = (x + y * source.width) * 4;
            source.pixels[index] = floor(noise(x * 0.02, y * 0.02) * 8) * 32;
            source.pixels[index + 1] = (floor(x / 30) + floor(y / 30)) % 2 === 0 ? 170 : 90;
            source.pixels[index + 2] = y;
            source.pixels[index + 3] = 255;
        }
    }
    source.updatePixels();
}

function draw() {
    let kernel = makeKernel(frameCount * 0.1);
    source.loadPixels();
    result.loadPixels();
    for (let y = 0; y < source.height; y++) {
        for (let x = 0; x < source.width; x++) {
            let rgb = filterPixel(source, x, y, kernel);
            let index = (x + y * source.width) * 4;
            result.pixels[index] = rgb[0];
            result.pixels[index + 1] = rgb[1];
            result.pixels[index + 2] = rgb[2];
            result.pixels[index + 3] = 255;
        }
    }
    result.updatePixels();
    image(source, 0, 0);
    image(result, 240, 0);
}
