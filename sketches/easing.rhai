// Motion: A ball closes 5% of the gap to the mouse each frame.
// Move the mouse. Up and Down change the share, and Space switches between one axis and two.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let easing = 0.05;
let bothAxes = true;
let x = 80;
let y = 180;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    let targetX = mouseX;
    let targetY = mouseY;
    // Until the mouse arrives, the target wanders by itself.
    if mouseX == 0 && mouseY == 0 {
        targetX = width / 2 + 240 * cos(frameCount * 0.025);
        targetY = height / 2 + 100 * sin(frameCount * 0.05);
    }

    x += (targetX - x) * easing;
    if bothAxes {
        y += (targetY - y) * easing;
    }

    strokeWeight(2);
    stroke(GOLD);
    line(x, y, targetX, targetY);
    noFill();
    circle(targetX, targetY, 56);
    stroke(INK);
    strokeWeight(2);
    fill(CORAL);
    circle(x, y, 40);

    let axes = if bothAxes { "two axes" } else { "one axis" };
    noStroke();
    fill(INK);
    textSize(16);
    text(`easing ${round(easing * 100)}%    gap ${round(dist(x, y, targetX, targetY))}    ${axes}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { easing = min(easing + 0.01, 0.5); }
    if keyCode == DOWN_ARROW { easing = max(easing - 0.01, 0.01); }
    if key == " " { bothAxes = !bothAxes; }
}
