// Forces: Friction slows a ball, but only while it touches the floor.
// Click to kick the ball towards the mouse. Try a `friction` of 0, for ice.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let gravity = 0.5;
let friction = 0.05;
let ball;

fn setup() {
    createCanvas(640, 360);
    ball = Mover(60, 120);
    ball.radius = 24;
    ball.velocity.x = 7;
}

fn draw() {
    background(PAPER);

    let touching = ball.position.y > height - ball.radius - 1;
    ball.applyForce(createVector(0, gravity));
    if touching {
        // Friction can stop the ball, but never sends it backwards.
        ball.applyForce(createVector(constrain(-ball.velocity.x, -friction, friction), 0));
    }
    ball.update();
    ball.edges(0.6);

    noStroke();
    fill(FAINT);
    rect(0, height - 8, width, 8);
    stroke(INK);
    strokeWeight(2);
    fill(if touching { CORAL } else { GOLD });
    circle(ball.position.x, ball.position.y, 2 * ball.radius);
}

fn mousePressed() {
    let kick = createVector(mouseX, mouseY) - ball.position;
    ball.velocity.add(kick.setMag(14));
}
