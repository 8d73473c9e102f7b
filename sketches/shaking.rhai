// Motion: Noise shakes a rod: never the same twice, but without jumps.
// Up and Down change how far it leans, Right and Left how fast the noise runs.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";

let reach = 60;
let speed = 0.03;
let time = 0;

fn setup() {
    createCanvas(640, 360);
    angleMode(DEGREES);
}

fn draw() {
    background(PAPER);

    time += speed;
    let angle = map(noise(time), 0, 1, -reach, reach);

    translate(width / 2, 330);
    noStroke();
    fill(FAINT);
    arc(0, 0, 480, 480, -90 - reach, -90 + reach);
    rotate(angle);
    stroke(INK);
    strokeWeight(6);
    line(0, 0, 0, -240);
    stroke(INK);
    strokeWeight(2);
    fill(CORAL);
    circle(0, -240, 36);
    resetMatrix();

    noStroke();
    fill(INK);
    textSize(16);
    text(`reach ${reach}°    speed ${nf(speed, 1, 2)}    angle ${round(angle)}°`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { reach = min(reach + 10, 90); }
    if keyCode == DOWN_ARROW { reach = max(reach - 10, 10); }
    if keyCode == RIGHT_ARROW { speed = min(speed + 0.01, 0.3); }
    if keyCode == LEFT_ARROW { speed = max(speed - 0.01, 0.01); }
}
