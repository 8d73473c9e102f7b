// Motion: Balls that overlap push each other apart.
// Drag a ball through the others. Up and Down change the bounce, and Space stirs them.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let bounce = 1;
let balls = [];

fn setup() {
    createCanvas(640, 360);
    let colours = [CORAL, TEAL, GOLD, SKY];
    for i in 0..12 {
        let radius = random(14, 34);
        let ball = Mover(45 + i * 50, random(60, 300), radius * radius);
        ball.radius = radius;
        ball.colour = colours[i % colours.length];
        balls.push(ball);
    }
    stir();
}

fn stir() {
    for ball in balls {
        ball.velocity = Vector.random2D() * 2.5;
    }
}

fn draw() {
    background(PAPER);

    for (ball, i) in balls {
        ball.update();
        ball.draggable();
        // Only the balls after this one, so that each pair meets once.
        for j in i + 1..balls.length {
            ball.collide(balls[j], bounce);
        }
        ball.edges();

        stroke(INK);
        strokeWeight(2);
        fill(ball.colour);
        circle(ball.position.x, ball.position.y, 2 * ball.radius);
    }

    noStroke();
    fill(INK);
    textSize(16);
    text(`bounce ${nf(bounce, 1, 1)}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { bounce = min(bounce + 0.1, 1); }
    if keyCode == DOWN_ARROW { bounce = max(bounce - 0.1, 0); }
    if key == " " { stir(); }
}
