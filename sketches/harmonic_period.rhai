// Oscillation: Simple harmonic motion, from an amplitude and a period.
// Halve `period` and the ball swings twice as often.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";

let amplitude = 200; // pixels from the middle
let period = 120; // frames for one swing there and back

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    let x = amplitude * sin(TWO_PI * frameCount / period);

    translate(width / 2, height / 2);
    stroke(FAINT);
    strokeWeight(12);
    line(-amplitude, 0, amplitude, 0);
    stroke(INK);
    strokeWeight(2);
    line(0, 0, x, 0);
    fill(CORAL);
    circle(x, 0, 48);
}
