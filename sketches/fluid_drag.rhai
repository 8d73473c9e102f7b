// Forces: Balls drop into a liquid, where drag slows the light ones most.
// Click to drop them again. Lower `drag` for a thinner liquid.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const GOLD = "#f2b13c";

let gravity = 0.1;
let drag = 0.2;
let surface = 160;
let balls = [];

fn setup() {
    createCanvas(640, 360);
    dropBalls();
}

fn dropBalls() {
    balls = [];
    for mass in 1..=7 {
        let ball = Mover(mass * 80, 40, mass);
        ball.radius = 10 * sqrt(mass);
        balls.push(ball);
    }
}

fn draw() {
    background(PAPER);
    noStroke();
    fill(91, 155, 213, 110);
    rect(0, surface, width, height - surface);

    stroke(INK);
    strokeWeight(2);
    fill(GOLD);
    for ball in balls {
        ball.applyForce(createVector(0, gravity * ball.mass));
        if ball.position.y > surface {
            // Twice the speed meets four times the drag.
            ball.applyDrag(drag);
        }
        ball.update();
        ball.edges(0.4);
        circle(ball.position.x, ball.position.y, 2 * ball.radius);
    }
}

fn mousePressed() {
    dropBalls();
}
