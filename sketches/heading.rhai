// Oscillation: A car chases the mouse, and points the way it is going.
// Move the mouse. A weaker `pull` makes wider turns.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";

let pull = 0.25;
let topSpeed = 5;
let target;
let car;

fn setup() {
    createCanvas(640, 360);
    target = createVector(width / 2, height / 2);
    car = Mover(120, 100);
    car.velocity.y = 5;
}

fn draw() {
    background(PAPER);

    car.topSpeed = topSpeed;
    car.applyForce((target - car.position).setMag(pull));
    car.update();

    noStroke();
    fill(FAINT);
    circle(target.x, target.y, 24);

    translate(car.position.x, car.position.y);
    rotate(car.velocity.heading());
    stroke(INK);
    strokeWeight(2);
    fill(CORAL);
    rect(-26, -13, 52, 26, 6);
    fill(PAPER);
    rect(6, -8, 10, 16, 2);
}

fn mouseMoved() {
    target.set(mouseX, mouseY);
}
