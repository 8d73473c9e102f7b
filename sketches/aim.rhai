// Motion: `atan2` gives the angle that turns a bar towards the mouse.
// Move the mouse. Up and Down change the length of the bar.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let barLength = 120;

fn setup() {
    createCanvas(640, 360);
    angleMode(DEGREES);
}

fn draw() {
    background(PAPER);

    let across = mouseX - width / 2;
    let down = mouseY - height / 2;
    // Until the mouse arrives, the target circles by itself.
    if mouseX == 0 && mouseY == 0 {
        across = 240 * cos(frameCount);
        down = 130 * sin(frameCount);
    }
    let angle = atan2(down, across);

    push();
    translate(width / 2, height / 2);
    noFill();
    stroke(GOLD);
    strokeWeight(2);
    triangle(0, 0, across, 0, across, down);
    noStroke();
    fill(CORAL);
    circle(across, down, 16);

    rotate(angle);
    stroke(INK);
    fill(TEAL);
    rect(-12, -12, barLength + 12, 24, 12);
    fill(INK);
    circle(0, 0, 6);
    pop();

    noStroke();
    fill(INK);
    textSize(16);
    text(`atan2(${round(down)}, ${round(across)}) = ${round(angle)}°    length ${barLength}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { barLength = min(barLength + 10, 170); }
    if keyCode == DOWN_ARROW { barLength = max(barLength - 10, 40); }
}
