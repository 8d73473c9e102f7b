// Glowing blobs melt into each other as they pass.
let blobs = [];

fn Metaball.constructor() {
    this.pos = createVector(random(width), random(height));
    this.vel = Vector.random2D().mult(random(1, 3));
    this.r = random(12, 30);
}

fn Metaball.move() {
    this.pos.add(this.vel);
    if this.pos.x < 0 || this.pos.x > width {
        this.vel.x *= -1;
    }
    if this.pos.y < 0 || this.pos.y > height {
        this.vel.y *= -1;
    }
}

fn setup() {
    createCanvas(240, 170);
    pixelDensity(1);
    for i in 0..6 {
        blobs.push(Metaball());
    }
}

fn draw() {
    loadPixels();
    for y in 0..height {
        for x in 0..width {
            let sum = 0;
            for b in blobs {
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
    for b in blobs {
        b.move();
    }
}
