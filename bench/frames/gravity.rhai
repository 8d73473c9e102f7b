let bodies = [];
const G = 0.4;

fn Planet.constructor(x, y, mass) {
    this.pos = createVector(x, y);
    this.vel = this.pos.copy().rotate(HALF_PI).setMag(2);
    this.acc = createVector(0, 0);
    this.mass = mass;
}

fn Planet.applyForce(force) {
    this.acc.add(force.copy().div(this.mass));
}

fn Planet.attract(other) {
    let force = Vector.sub(this.pos, other.pos);
    let distance = constrain(force.mag(), 15, 500);
    force.normalize();
    force.mult(G * this.mass * other.mass / (distance * distance));
    other.applyForce(force);
}

fn Planet.update() {
    this.vel.add(this.acc);
    this.pos.add(this.vel);
    this.acc.set(0, 0);
}

fn Planet.show() {
    noStroke();
    fill(255, 200, map(this.vel.mag(), 0, 5, 50, 255), 200);
    circle(this.pos.x, this.pos.y, sqrt(this.mass) * 3);
}

fn setup() {
    createCanvas(800, 800);
    for i in 0..250 {
        let start = Vector.random2D().mult(random(50, 300));
        bodies.push(Planet(start.x, start.y, random(2, 20)));
    }
}

fn draw() {
    background(10, 10, 30);
    translate(width / 2, height / 2);
    for body in bodies {
        for other in bodies {
            if body != other {
                body.attract(other);
            }
        }
    }
    for body in bodies {
        body.update();
        body.show();
    }
}
