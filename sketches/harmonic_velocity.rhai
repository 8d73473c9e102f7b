// Oscillation: Simple harmonic motion is the shadow of an angle that turns steadily.
// Change `angleVelocity` and save: the ball changes pace without a jump.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const TEAL = "#3a9c92";

let amplitude = 200;
let angleVelocity = 0.05;
let angle = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    angle += angleVelocity;
    let x = amplitude * sin(angle);

    // The turning angle, seen from a little above its circle.
    let y = 60 * cos(angle);
    translate(width / 2, height / 2);
    noFill();
    stroke(FAINT);
    strokeWeight(2);
    ellipse(0, 0, 2 * amplitude, 120);
    line(x, 0, x, y);
    circle(x, y, 10);

    stroke(INK);
    line(0, 0, x, 0);
    fill(TEAL);
    circle(x, 0, 48);
}
