// Forces: A box slides down a slope once its weight overcomes friction.
// The up and down arrow keys tilt the slope. Find the angle at which the box stops.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let gravity = 0.1;
let friction = 0.35;
let tilt = 24; // degrees
let distance = 400; // from the foot of the slope
let speed = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    // The weight splits into a pull down the slope and a press against it.
    let slope = radians(tilt);
    let pull = gravity * sin(slope);
    let normal = gravity * cos(slope);
    // Friction has a limit, and is never more than it takes to hold the box still.
    let grip = min(friction * normal, pull + speed);
    speed += pull - grip;
    distance -= speed;
    if distance < 30 {
        distance = 480;
        speed = 0;
    }

    noStroke();
    textSize(16);
    fill(INK);
    text(`slope ${tilt}°`, 520, 30);
    text("weight", 520, 60);
    fill(TEAL);
    text("normal force", 520, 80);
    fill(CORAL);
    text("friction", 520, 100);

    // Turn the canvas, so that the x axis runs down the slope.
    translate(540, 340);
    rotate(slope);
    fill(FAINT);
    rect(-800, 0, 1000, 500);
    translate(-distance, -20);
    stroke(INK);
    strokeWeight(2);
    fill(GOLD);
    rect(-30, -20, 60, 40);
    drawArrow(createVector(pull, normal), INK);
    drawArrow(createVector(0, -normal), TEAL);
    drawArrow(createVector(-grip, 0), CORAL);
}

fn drawArrow(force, shade) {
    stroke(shade);
    strokeWeight(3);
    arrow(createVector(0, 0), force, 800);
}

fn keyPressed() {
    if keyCode == UP_ARROW {
        tilt = min(tilt + 2, 32);
    } else if keyCode == DOWN_ARROW {
        tilt = max(tilt - 2, 0);
    }
}
