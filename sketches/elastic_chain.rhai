// Motion: Nine balls in a chain, each on elastic to the one before.
// Hold a mouse button to lead them. Up and Down change the stiffness, Right and Left the damping.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";

let mass = 0.8;
let k = 0.2;
let damping = 0.92;
let linkLength = 28;
let balls = [];

fn setup() {
    createCanvas(640, 360);
    for i in 0..9 {
        balls.push(Mover(width / 2, 70 + i * 28));
    }
}

fn draw() {
    background(PAPER);

    let hand = createVector(width / 2 + 120 * sin(frameCount * 0.045), 70);
    if mouseIsPressed {
        hand.set(mouseX, mouseY);
    }

    // The first ball is held. A stretched link pulls on both of its ends.
    balls[0].position = hand;
    stroke(INK);
    strokeWeight(2);
    for i in 1..balls.length {
        let above = balls[i - 1].position;
        let below = balls[i].position;
        let restingPlace = above + createVector(0, linkLength);
        let pull = (restingPlace - below) * k;
        balls[i].applyForce(pull);
        if i > 1 { balls[i - 1].applyForce(pull * -1); }
        line(above.x, above.y, below.x, below.y);
    }

    for (ball, i) in balls {
        fill(if i == 0 { CORAL } else { TEAL });
        circle(ball.position.x, ball.position.y, 18);
        ball.mass = mass;
        ball.damping = damping;
        ball.update();
    }

    noStroke();
    fill(INK);
    textSize(16);
    text(`mass ${mass}    k ${nf(k, 1, 2)}    damping ${nf(damping, 1, 2)}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { k = min(k + 0.02, 0.6); }
    if keyCode == DOWN_ARROW { k = max(k - 0.02, 0.1); }
    if keyCode == RIGHT_ARROW { damping = min(damping + 0.02, 0.98); }
    if keyCode == LEFT_ARROW { damping = max(damping - 0.02, 0.5); }
}
