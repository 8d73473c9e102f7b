// Oscillation: A circle whose radius keeps growing is a spiral.
// Change `growth` and save while it draws. Try an `angleVelocity` of 2.4, for a sunflower.

const PAPER = "#f6f2e9";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let growth = 0.25;
let angleVelocity = 0.07;
let radius = 0;
let angle = 0;

fn setup() {
    createCanvas(640, 360);
    background(PAPER);
}

fn draw() {
    angle += angleVelocity;
    radius += growth;
    if radius > 170 {
        radius = 0;
        background(PAPER);
    }

    translate(width / 2, height / 2);
    noStroke();
    fill(lerpColor(color(GOLD), color(CORAL), radius / 120));
    circle(radius * cos(angle), radius * sin(angle), 9);
}
