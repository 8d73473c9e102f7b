// Experiments: A ball's flight in metres and seconds, with its velocity and the forces on it.
// Set the angle and the drag for the next throw. With no drag, 45 degrees goes furthest.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const PIXELS_PER_METRE = 25;
const GROUND = 320;

let gravity = 9.81; // metres per second, per second
let speed = 15; // metres per second
let ball;
let path = [];
let angle;
let drag;

fn setup() {
    createCanvas(640, 360);
    ball = Mover(30, GROUND);
    createSpan("Angle");
    angle = createSlider(10, 80, 55, 1);
    createSpan("Drag");
    drag = createSlider(0, 0.003, 0.0005, 0.0001);
}

fn draw() {
    if ball.position.y >= GROUND {
        throwBall();
    }
    // A frame is a 60th of a second.
    let weight = createVector(0, ball.mass * gravity * PIXELS_PER_METRE / 3600);
    let air = ball.velocity * (-drag.value() * ball.velocity.mag());
    ball.applyForce(weight);
    ball.applyForce(air);
    ball.update();
    path.push(ball.position.copy());

    background(PAPER);
    noStroke();
    fill(FAINT);
    rect(0, GROUND, width, height);
    fill(INK);
    textSize(14);
    for metres in range(0, 25, 5) {
        text(`${metres} m`, 30 + metres * PIXELS_PER_METRE, GROUND + 24);
    }
    for spot in path {
        circle(spot.x, spot.y, 2);
    }

    strokeWeight(2);
    stroke(TEAL);
    arrow(ball.position, ball.velocity, 16, "velocity");
    stroke(INK);
    arrow(ball.position, weight, 900, "weight");
    stroke(CORAL);
    arrow(ball.position, air, 4000, "drag");
    stroke(INK);
    fill(GOLD);
    circle(ball.position.x, ball.position.y, 18);
}

fn throwBall() {
    ball.position.set(30, GROUND);
    ball.velocity = Vector.fromAngle(-radians(angle.value()), speed * PIXELS_PER_METRE / 60);
    // Keep the last few flights, to compare with.
    path = path.slice(-400);
}
