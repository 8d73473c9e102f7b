// Oscillation: A pendulum written as a class of your own.
// Click to lift the bob towards the mouse. Try a `damping` of 1.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const GOLD = "#f2b13c";

let pull = 0.01;
let damping = 0.99;
let pendulum;

// A class of your own takes the place of the built-in one of that name.
fn Pendulum.constructor(x, y, length) {
    this.pivot = createVector(x, y);
    this.length = length;
    this.angle = PI / 4;
    this.angleVelocity = 0;
}

fn Pendulum.update() {
    // The further out it swings, the harder it is pulled back.
    let angleAcceleration = -pull * sin(this.angle);
    this.angleVelocity += angleAcceleration;
    this.angle += this.angleVelocity;
    this.angleVelocity *= damping;
}

fn Pendulum.liftTowards(x, y) {
    this.angle = atan2(x - this.pivot.x, y - this.pivot.y);
    this.angleVelocity = 0;
}

fn Pendulum.show() {
    let x = this.pivot.x + this.length * sin(this.angle);
    let y = this.pivot.y + this.length * cos(this.angle);
    stroke(INK);
    strokeWeight(2);
    line(this.pivot.x, this.pivot.y, x, y);
    fill(INK);
    circle(this.pivot.x, this.pivot.y, 8);
    fill(GOLD);
    circle(x, y, 48);
}

fn setup() {
    createCanvas(640, 360);
    pendulum = Pendulum(width / 2, 20, 260);
}

fn draw() {
    background(PAPER);
    pendulum.update();
    pendulum.show();
}

fn mousePressed() {
    pendulum.liftTowards(mouseX, mouseY);
}
