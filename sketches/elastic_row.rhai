// Motion: Seven balls on elastic, each plucked when the mouse passes over it.
// Hover over a ball. Up and Down change the stiffness, Right and Left the damping.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let mass = 0.8;
let k = 0.2;
let damping = 0.92;
let restSpeed = 0.01;
let restY = 195;
let pluck = 100;
let balls = [];

fn setup() {
    createCanvas(640, 360);
    for i in 0..7 {
        balls.push(#{ x: 80 + i * 80, offset: 0, speed: 0 });
    }
}

fn draw() {
    background(PAPER);

    for (ball, i) in balls {
        let hovered = dist(mouseX, mouseY, ball.x, restY) < 24;
        // Until the mouse arrives, the row plays itself.
        let itsTurn = mouseX == 0 && mouseY == 0 && frameCount % 140 == i * 20;
        if hovered || itsTurn {
            ball.offset = pluck;
            ball.speed = 0;
        }

        let force = -k * ball.offset;
        ball.speed = damping * (ball.speed + force / mass);
        ball.offset += ball.speed;
        let resting = abs(ball.speed) < restSpeed && abs(force) < restSpeed;
        if resting { ball.speed = 0; }

        stroke(FAINT);
        strokeWeight(4);
        line(ball.x, 60, ball.x, restY + ball.offset);
        stroke(INK);
        strokeWeight(2);
        fill(if resting { SKY } else { GOLD });
        circle(ball.x, restY + ball.offset, 40);
    }

    noStroke();
    fill(INK);
    textSize(16);
    text(`mass ${mass}    k ${nf(k, 1, 2)}    damping ${nf(damping, 1, 2)}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { k = min(k + 0.02, 0.6); }
    if keyCode == DOWN_ARROW { k = max(k - 0.02, 0.02); }
    if keyCode == RIGHT_ARROW { damping = min(damping + 0.02, 0.98); }
    if keyCode == LEFT_ARROW { damping = max(damping - 0.02, 0.5); }
}
