const cellSize = 10;
let cols = 0;
let rows = 0;
let field = [];
let particles = [];
let zoff = 0;

class Particle {
    constructor() {
        this.pos = createVector(random(width), random(height));
        this.prev = this.pos.copy();
        this.vel = createVector(0, 0);
        this.tone = random(160, 320);
    }

    follow(vectors) {
        let col = constrain(floor(this.pos.x / cellSize), 0, cols - 1);
        let row = constrain(floor(this.pos.y / cellSize), 0, rows - 1);
        this.prev = this.pos.copy();
        this.vel.add(vectors[col + row * cols]);
        this.vel.limit(4);
        this.pos.add(this.vel);
    }

    edges() {
        if (this.pos.x < 0 || this.pos.x > width || this.pos.y < 0 || this.pos.y > height) {
            this.pos.set(random(width), random(height));
            this.prev = this.pos.copy();
        }
    }

    show() {
        stroke((this.tone + frameCount) % 360, 70, 100, 60);
        strokeWeight(1.5);
        line(this.prev.x, this.prev.y, this.pos.x, this.pos.y);
    }
}

function setup() {
    createCanvas(960, 540);
    colorMode(HSB, 360, 100, 100, 100);
    background(0);
    cols = floor(width / cellSize);
    rows = floor(height / cellSize);
    for (let i = 0; i < 3000; i++) {
        particles.push(new Particle());
    }
}

function draw() {
    background(0, 0, 0, 4);
    for (let y = 0; y < rows; y++) {
        for (let x = 0; x < cols; x++) {
            let angle = noise(x * 0.05, y * 0.05, zoff) * TWO_PI * 2;
            field[x + y * cols] = p5.Vector.fromAngle(angle);
        }
    }
    zoff += 0.005;
    for (let particle of particles) {
        particle.follow(field);
        particle.edges();
        particle.show();
    }
}
