// Motion: A thrown ball keeps the speed of the mouse, then slows down.
// Drag a ball and let go while moving. Up and Down change how much speed it keeps.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let damping = 0.99;
let balls = [];
let held = ();

fn setup() {
    createCanvas(640, 360);
    for colour in [CORAL, GOLD, TEAL] {
        let ball = Mover(width / 2, height / 2);
        ball.radius = 26;
        ball.colour = colour;
        ball.velocity = Vector.random2D() * 14;
        balls.push(ball);
    }
}

fn draw() {
    background(PAPER);

    for ball in balls {
        ball.damping = damping;
        if ball == held {
            ball.position.set(mouseX, mouseY);
            ball.velocity.set(mouseX - pmouseX, mouseY - pmouseY);
        } else {
            ball.update();
            ball.edges();
        }

        let tail = ball.position - ball.velocity * 10;
        stroke(FAINT);
        strokeWeight(20);
        line(tail.x, tail.y, ball.position.x, ball.position.y);
    }
    for ball in balls {
        stroke(INK);
        strokeWeight(2);
        fill(ball.colour);
        circle(ball.position.x, ball.position.y, 2 * ball.radius);
    }

    noStroke();
    fill(INK);
    textSize(16);
    text(`keeps ${nf(damping * 100, 1, 1)}% of its speed each frame`, 20, 30);
}

fn mousePressed() {
    for ball in balls {
        if dist(mouseX, mouseY, ball.position.x, ball.position.y) < ball.radius {
            held = ball;
        }
    }
}

fn mouseReleased() {
    held = ();
}

fn keyPressed() {
    if keyCode == UP_ARROW { damping = min(damping + 0.005, 1); }
    if keyCode == DOWN_ARROW { damping = max(damping - 0.005, 0.9); }
}
