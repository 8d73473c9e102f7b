// Oscillation: A baton spins faster and faster under a steady angular acceleration.
// Click to start it again from rest. Make `angleAcceleration` negative and save while it spins.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";

let angleAcceleration = 0.0001;
let angleVelocity = 0;
let angle = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    angleVelocity += angleAcceleration;
    angle += angleVelocity;

    translate(width / 2, height / 2);
    rotate(angle);
    strokeWeight(2);
    stroke(FAINT);
    noFill();
    circle(0, 0, 240);
    stroke(INK);
    line(-120, 0, 120, 0);
    fill(CORAL);
    circle(120, 0, 36);
    fill(TEAL);
    circle(-120, 0, 36);
}

fn mousePressed() {
    angleVelocity = 0;
}
