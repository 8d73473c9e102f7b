// Further on: Fountains of particles, with confetti that inherits from them.
// Click to add a fountain. Press any key to turn gravity upside down.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let gravity = 0.1;
let lifetime = 110;
let mostEmitters = 4;
let emitters = [];

fn Particle.constructor(x, y) {
    this.position = createVector(x, y);
    this.velocity = createVector(random(-1.3, 1.3), random(-6.5, -4));
    this.color = random([CORAL, TEAL, GOLD, SKY]);
    this.age = 0;
}

fn Particle.update() {
    this.velocity.y += gravity;
    this.position.add(this.velocity);
    this.age += 1;
}

fn Particle.size() {
    map(this.age, 0, lifetime, 14, 0, true)
}

fn Particle.show() {
    fill(this.color);
    circle(this.position.x, this.position.y, this.size());
}

// Confetti moves and ages like any particle. Only its look is its own.
Confetti.extends(Particle);

fn Confetti.show() {
    push();
    translate(this.position.x, this.position.y);
    rotate(this.age * this.velocity.x * 0.2);
    fill(this.color);
    rect(0, 0, 1.4 * this.size(), 0.5 * this.size());
    pop();
}

fn Emitter.constructor(x, y) {
    this.x = x;
    this.y = y;
    this.particles = [];
}

fn Emitter.run() {
    this.particles.push(Particle(this.x, this.y));
    this.particles.push(Confetti(this.x, this.y));
    for particle in this.particles {
        particle.update();
        particle.show();
    }
    // Forget the old ones, or the list would grow for ever.
    this.particles = this.particles.filter(|particle| particle.age < lifetime);

    fill(INK);
    circle(this.x, this.y, 22);
}

fn setup() {
    createCanvas(640, 360);
    noStroke();
    rectMode(CENTER);
    emitters.push(Emitter(width / 2, 290));
}

fn draw() {
    background(PAPER);
    for emitter in emitters {
        emitter.run();
    }
}

fn mousePressed() {
    emitters.push(Emitter(mouseX, mouseY));
    if emitters.length > mostEmitters {
        emitters.shift();
    }
}

fn keyPressed() {
    gravity = -gravity;
}
