// Oscillation: A radius and an angle name a point, and cos and sin give its x and y.
// Change `radius` or `angleVelocity` and save while it turns.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const SKY = "#5b9bd5";

let radius = 140;
let angleVelocity = 0.02;
let angle = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    angle += angleVelocity;
    let x = radius * cos(angle);
    let y = radius * sin(angle);

    translate(width / 2, height / 2);
    strokeWeight(2);
    stroke(FAINT);
    noFill();
    circle(0, 0, 2 * radius);
    stroke(TEAL);
    line(0, 0, x, 0);
    stroke(SKY);
    line(x, 0, x, y);
    stroke(INK);
    line(0, 0, x, y);
    fill(CORAL);
    circle(x, y, 32);
}
