let bodies = [];
const G = 0.4;

class Planet {
    constructor(x, y, mass) {
        this.pos = createVector(x, y);
        this.vel = this.pos.copy().rotate(HALF_PI).setMag(2);
        this.acc = createVector(0, 0);
        this.mass = mass;
    }

    applyForce(force) {
        this.acc.add(force.copy().div(this.mass));
    }

    attract(other) {
        let force = p5.Vector.sub(this.pos, other.pos);
        let distance = constrain(force.mag(), 15, 500);
        force.normalize();
        force.mult(G * this.mass * other.mass / (distance * distance));
        other.applyForce(force);
    }

    update() {
        this.vel.add(this.acc);
        this.pos.add(this.vel);
        this.acc.set(0, 0);
    }

    show() {
        noStroke();
        fill(255, 200, map(this.vel.mag(), 0, 5, 50, 255), 200);
        circle(this.pos.x, this.pos.y, sqrt(this.mass) * 3);
    }
}

function setup() {
    createCanvas(800, 800);
    for (let i = 0; i < 250; i++) {
        let start = p5.Vector.random2D().mult(random(50, 300));
        bodies.push(new Planet(start.x, start.y, random(2, 20)));
    }
}

function draw() {
    background(10, 10, 30);
    translate(width / 2, height / 2);
    for (let body of bodies) {
        for (let other of bodies) {
            if (body !== other) {
                body.attract(other);
            }
        }
    }
    for (let body of bodies) {
        body.update();
        body.show();
    }
}
