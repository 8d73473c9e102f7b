// Glowing blobs melt into each other as they pass.
let blobs = [];

class Metaball {
    constructor() {
        this.pos = createVector(random(width), random(height));
        this.vel = p5.Vector.random2D().mult(random(1, 3));
        this.r = random(12, 30);
    }

    move() {
        this.pos.add(this.vel);
        if (this.pos.x < 0 || this.pos.x > width) {
            this.vel.x *= -1;
        }
        if (this.pos.y < 0 || this.pos.y > height) {
            this.vel.y *= -1;
        }
    }
}

function setup() {
    createCanvas(240, 170);
    pixelDensity(1);
    for (let i = 0; i < 6; i++) {
        blobs.push(new Metaball());
    }
}

function draw() {
    loadPixels();
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            let sum = 0;
            for (let b of blobs) {
                sum += 100 * b.r / (dist(x, y, b.pos.x, b.pos.y) + 1);
            }
            let index = (x + y * width) * 4;
            pixels[index] = sum;
            pixels[index + 1] = sum - 130;
            pixels[index + 2] = 180 - sum / 2;
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
    for (let b of blobs) {
        b.move();
    }
}
