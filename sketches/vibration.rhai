// Motion: Three balls share one rhythm, each with its own phase and amplitude.
// Up and Down change the amplitude, Right and Left the phase between neighbours.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let amplitude = 120;
let phase = 45;
let speed = 3;
let angle = 0;

fn setup() {
    createCanvas(640, 360);
    angleMode(DEGREES);
}

fn draw() {
    background(PAPER);

    angle += speed;
    drawBall(160, amplitude, 0, CORAL);
    drawBall(320, amplitude * 2 / 3, phase, GOLD);
    drawBall(480, amplitude / 3, 2 * phase, TEAL);

    noStroke();
    fill(INK);
    textSize(16);
    text(`amplitude ${amplitude}    phase ${phase}°`, 20, 30);
}

fn drawBall(x, reach, delay, colour) {
    let middle = 195;
    stroke(FAINT);
    strokeWeight(6);
    line(x, middle - reach, x, middle + reach);
    stroke(INK);
    strokeWeight(2);
    fill(colour);
    circle(x, middle + reach * sin(angle - delay), 40);
}

fn keyPressed() {
    if keyCode == UP_ARROW { amplitude = min(amplitude + 10, 130); }
    if keyCode == DOWN_ARROW { amplitude = max(amplitude - 10, 0); }
    if keyCode == RIGHT_ARROW { phase = min(phase + 15, 180); }
    if keyCode == LEFT_ARROW { phase = max(phase - 15, 0); }
}
