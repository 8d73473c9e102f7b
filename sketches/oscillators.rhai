// Oscillation: Ten balls, each swinging across and up and down at its own two rates.
// Click for a new set.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let oscillators = [];

fn setup() {
    createCanvas(640, 360);
    makeOscillators();
}

fn makeOscillators() {
    oscillators = [];
    for i in 0..10 {
        oscillators.push(Oscillator());
    }
}

fn draw() {
    background(PAPER);
    translate(width / 2, height / 2);
    stroke(INK);
    strokeWeight(2);
    for (ball, i) in oscillators {
        ball.update();
        let x = ball.amplitude.x * sin(ball.angle.x);
        let y = ball.amplitude.y * sin(ball.angle.y);
        line(0, 0, x, y);
        fill([CORAL, TEAL, GOLD, SKY][i % 4]);
        circle(x, y, 28);
    }
}

fn mousePressed() {
    makeOscillators();
}
