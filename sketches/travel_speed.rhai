// Motion: A push that tapers off brings a ball to its cruising speed.
// Up and Down change the cruise, Right and Left the mass. Space starts from rest.
// F switches between a force and a bare acceleration, which takes no notice of mass.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";

let cruise = 6;
let mass = 3;
let eagerness = 0.05;
let useForce = true;
let x = 0;
let speed = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    // The nearer the cruise, the weaker the push.
    let effort = eagerness * (cruise - speed);
    let acceleration = if useForce { effort / mass } else { effort };
    speed += acceleration;
    x = (x + speed) % width;

    // A speedometer, with a tick at the cruise.
    noStroke();
    fill(FAINT);
    rect(20, 310, 600, 16);
    fill(TEAL);
    rect(20, 310, speed * 50, 16);
    fill(CORAL);
    rect(18 + cruise * 50, 302, 4, 32);
    stroke(INK);
    strokeWeight(2);
    fill(TEAL);
    circle(x, 180, 24 * sqrt(mass));

    noStroke();
    fill(INK);
    textSize(16);
    text(`cruise ${cruise}    speed ${nf(speed, 1, 2)}    acceleration ${nf(acceleration, 1, 3)}`, 20, 30);
    text(if useForce { `a force on mass ${mass}` } else { "a bare acceleration" }, 20, 54);
}

fn keyPressed() {
    if keyCode == UP_ARROW { cruise = min(cruise + 1, 12); }
    if keyCode == DOWN_ARROW { cruise = max(cruise - 1, 1); }
    if keyCode == RIGHT_ARROW { mass = min(mass + 1, 10); }
    if keyCode == LEFT_ARROW { mass = max(mass - 1, 1); }
    if key == "f" || key == "F" { useForce = !useForce; }
    if key == " " { speed = 0; }
}
