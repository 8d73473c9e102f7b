// Motion: A ball on elastic overshoots its target, then comes to rest.
// Click to move the target. Up and Down change the stiffness, Right and Left the damping.
// Once the ball rests, the target hops somewhere new.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let mass = 0.8;
let k = 0.2;
let damping = 0.92;
let restSpeed = 0.01;
let x = 120;
let target = 240;
let speed = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    let force = k * (target - x);
    speed = damping * (speed + force / mass);
    x += speed;

    // The ball is also slow at the end of each swing, so the pull must have faded too.
    if abs(speed) < restSpeed && abs(force) < restSpeed {
        speed = 0;
        target = random(220, 420);
    }

    stroke(FAINT);
    strokeWeight(4);
    line(target, 110, target, 270);
    stroke(GOLD);
    line(target, 110, x, 190);
    line(target, 270, x, 190);
    stroke(INK);
    strokeWeight(2);
    fill(CORAL);
    circle(x, 190, 44);

    noStroke();
    fill(INK);
    textSize(16);
    text(`mass ${mass}    k ${nf(k, 1, 2)}    damping ${nf(damping, 1, 2)}    speed ${nf(abs(speed), 1, 2)}`, 20, 30);
}

fn mousePressed() {
    target = mouseX;
}

fn keyPressed() {
    if keyCode == UP_ARROW { k = min(k + 0.02, 0.6); }
    if keyCode == DOWN_ARROW { k = max(k - 0.02, 0.02); }
    if keyCode == RIGHT_ARROW { damping = min(damping + 0.02, 0.98); }
    if keyCode == LEFT_ARROW { damping = max(damping - 0.02, 0.5); }
}
