// Motion: Acceleration is force divided by mass.
// Up and Down change the force, Right and Left the mass. The dots are ten frames apart.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let force = 0.2;
let mass = 4;
let x = 0;
let speed = 0;
let marks = [];

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    let acceleration = force / mass;
    speed += acceleration;
    x += speed;
    if x > width {
        x = 0;
        speed = 0;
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
    fill(CORAL);
    circle(x, 190, 22 * sqrt(mass));

    noStroke();
    fill(INK);
    textSize(16);
    text(`force ${nf(force, 1, 1)} / mass ${mass} = acceleration ${nf(acceleration, 1, 3)}`, 20, 30);
    text(`speed ${nf(speed, 1, 2)}`, 20, 54);
}

fn keyPressed() {
    if keyCode == UP_ARROW { force = min(force + 0.1, 1); }
    if keyCode == DOWN_ARROW { force = max(force - 0.1, 0.1); }
    if keyCode == RIGHT_ARROW { mass = min(mass + 1, 10); }
    if keyCode == LEFT_ARROW { mass = max(mass - 1, 1); }
}
