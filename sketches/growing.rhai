// Motion: A size can move too: a circle that grows and shrinks at 50 frames a second.
// Up and Down change how much it grows each frame.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const GOLD = "#f2b13c";

let growth = 2;
let smallest = 40;
let largest = 260;
let size = 40;
let direction = 1;

fn setup() {
    createCanvas(640, 360);
    frameRate(50);
}

fn draw() {
    background(PAPER);

    size += growth * direction;
    if size >= largest { direction = -1; }
    if size <= smallest { direction = 1; }

    noStroke();
    fill(FAINT);
    circle(width / 2, 195, largest);
    stroke(INK);
    strokeWeight(2);
    fill(GOLD);
    circle(width / 2, 195, size);

    noStroke();
    fill(INK);
    textSize(16);
    text(`growth ${growth}    size ${round(size)}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { growth = min(growth + 0.5, 10); }
    if keyCode == DOWN_ARROW { growth = max(growth - 0.5, 0.5); }
}
