let balls = [];

class Ball {
    constructor() {
        this.pos = createVector(random(width), random(height));
        this.vel = createVector(random(-3, 3), random(-3, 3));
        this.r = random(20, 60);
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
    createCanvas(480, 320);
    pixelDensity(1);
    for (let i = 0; i < 12; i++) {
        balls.push(new Ball());
    }
}

function draw() {
    loadPixels();
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            let field = 0;
            for (let ball of balls) {
                let dx = x - ball.pos.x;
                let dy = y - ball.pos.y;
                field += 40 * ball.r / sqrt(dx * dx + dy * dy);
            }
            let index = 4 * (y * width + x);
            pixels[index] = field;
            pixels[index + 1] = field * 0.5;
            pixels[index + 2] = 255 - field;
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
    for (let ball of balls) {
        ball.move();
    }
}
