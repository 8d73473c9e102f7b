const cols = 60;
const rows = 40;
const spacing = 12;
let knots = [];
let threads = [];

class Knot {
    constructor(x, y, pinned) {
        this.position = createVector(x, y);
        this.velocity = createVector(0, 0);
        this.acceleration = createVector(0, 0);
        this.pinned = pinned;
    }

    applyForce(force) {
        this.acceleration.add(force);
    }

    update() {
        if (!this.pinned) {
            this.velocity.add(this.acceleration);
            this.velocity.mult(0.98);
            this.position.add(this.velocity);
        }
        this.acceleration.mult(0);
    }
}

class Thread {
    constructor(a, b) {
        this.a = a;
        this.b = b;
    }

    update() {
        let force = p5.Vector.sub(this.b.position, this.a.position);
        let stretch = force.mag() - spacing;
        force.normalize();
        force.mult(0.4 * stretch);
        this.a.applyForce(force);
        force.mult(-1);
        this.b.applyForce(force);
    }

    show() {
        line(this.a.position.x, this.a.position.y, this.b.position.x, this.b.position.y);
    }
}

function setup() {
    createCanvas(960, 720);
    for (let i = 0; i < cols; i++) {
        knots[i] = [];
        for (let j = 0; j < rows; j++) {
            knots[i][j] = new Knot(120 + i * spacing, 30 + j * spacing, j == 0 && (i % 6 == 0 || i == cols - 1));
            if (i > 0) {
                threads.push(new Thread(knots[i - 1][j], knots[i][j]));
            }
            if (j > 0) {
                threads.push(new Thread(knots[i][j - 1], knots[i][j]));
            }
        }
    }
}

function draw() {
    background(245);
    let gravity = createVector(0, 0.02);
    for (let step = 0; step < 3; step++) {
        for (let strand of threads) {
            strand.update();
        }
        for (let i = 0; i < cols; i++) {
            for (let j = 0; j < rows; j++) {
                let wind = createVector(0.05 * sin(frameCount * 0.05 + i * 0.1 + j * 0.2), 0);
                knots[i][j].applyForce(gravity);
                knots[i][j].applyForce(wind);
                knots[i][j].update();
            }
        }
    }
    stroke(30, 60, 120);
    for (let strand of threads) {
        strand.show();
    }
}
