// Motion: Friction, taken off the acceleration, slows a ball to a stop.
// Up and Down change the friction. The engine only pushes on the gold strip.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let engine = 0.2;
let friction = 0.05;
let runway = 140;
let x = 0;
let speed = 0;
let framesAtRest = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    let thrust = if x < runway { engine } else { 0 };
    let acceleration = thrust - friction;
    // Friction can stop the ball, but never drives it backwards.
    speed = max(speed + acceleration, 0);
    x += speed;

    if speed == 0 { framesAtRest += 1; }
    if framesAtRest > 60 || x > width {
        x = 0;
        speed = 0;
        framesAtRest = 0;
    }

    noStroke();
    fill(FAINT);
    rect(0, 210, width, 12);
    fill(GOLD);
    rect(0, 210, runway, 12);
    stroke(INK);
    strokeWeight(2);
    fill(SKY);
    circle(x, 190, 40);

    noStroke();
    fill(INK);
    textSize(16);
    text(`thrust ${nf(thrust, 1, 2)}    friction ${nf(friction, 1, 2)}    speed ${nf(speed, 1, 2)}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { friction = min(friction + 0.01, 0.15); }
    if keyCode == DOWN_ARROW { friction = max(friction - 0.01, 0); }
}
