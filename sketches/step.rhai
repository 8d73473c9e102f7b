// Motion: A ball moves by taking one small step each frame.
// Up and Down change the step. The dots mark where the ball was every tenth frame.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let step = 2;
let x = 0;
let marks = [];

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    x += step;
    if x > width {
        x = 0;
        marks = [];
    }
    if frameCount % 10 == 0 {
        marks.push(x);
    }

    noStroke();
    fill(GOLD);
    for mark in marks {
        circle(mark, 190, 8);
    }
    stroke(INK);
    strokeWeight(2);
    fill(TEAL);
    circle(x, 190, 40);

    noStroke();
    fill(INK);
    textSize(16);
    text(`step ${step}    x ${round(x)}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { step = min(step + 0.5, 12); }
    if keyCode == DOWN_ARROW { step = max(step - 0.5, 0.5); }
}
