// Oscillation: One pendulum hung from another draws a path that never repeats.
// Click to lift both arms towards the mouse. Two clicks side by side soon go different ways.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";

let gravity = 0.2;
let arm = 80;
let upper = #{ angle: 2.2, velocity: 0 };
let lower = #{ angle: 2.8, velocity: 0 };
let trail = [];

fn setup() {
    createCanvas(640, 360);
}

// The equations of motion for two equal weights on arms of equal length.
fn swing(time) {
    let gap = upper.angle - lower.angle;
    let upperPull = -2 * gravity / arm * sin(upper.angle) - sq(lower.velocity) * sin(gap);
    let lowerPull = -gravity / arm * sin(lower.angle) + sq(upper.velocity) * sin(gap);
    let inertia = 2 - sq(cos(gap));
    upper.velocity += time * (upperPull - lowerPull * cos(gap)) / inertia;
    lower.velocity += time * (2 * lowerPull - upperPull * cos(gap)) / inertia;
    upper.angle += time * upper.velocity;
    lower.angle += time * lower.velocity;
}

fn draw() {
    background(PAPER);

    // Many small steps stay closer to the true path than one big one.
    for i in 0..100 {
        swing(0.01);
    }
    let elbow = createVector(sin(upper.angle), cos(upper.angle)) * arm;
    let tip = elbow + createVector(sin(lower.angle), cos(lower.angle)) * arm;
    trail.push(tip);
    if trail.length > 400 {
        trail.shift();
    }

    translate(width / 2, height / 2);
    strokeWeight(2);
    for i in 1..trail.length {
        stroke(lerpColor(color(PAPER), color(CORAL), i / trail.length));
        line(trail[i - 1].x, trail[i - 1].y, trail[i].x, trail[i].y);
    }
    stroke(INK);
    line(0, 0, elbow.x, elbow.y);
    line(elbow.x, elbow.y, tip.x, tip.y);
    fill(INK);
    circle(0, 0, 8);
    fill(TEAL);
    circle(elbow.x, elbow.y, 22);
    fill(CORAL);
    circle(tip.x, tip.y, 22);
}

fn mousePressed() {
    for part in [upper, lower] {
        part.angle = atan2(mouseX - width / 2, mouseY - height / 2);
        part.velocity = 0;
    }
    trail = [];
}
