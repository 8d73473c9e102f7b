// Forces: A ball that falls and bounces off the edges.
// Hold a mouse button down for wind.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let gravity = 0.25;
let wind = 0.15;
let ball;

fn setup() {
    createCanvas(640, 360);
    ball = Mover(width / 3, 60);
    ball.radius = 24;
}

fn draw() {
    background(PAPER);

    ball.applyForce(createVector(0, gravity));
    if mouseIsPressed {
        ball.applyForce(createVector(wind, 0));
        drawWind();
    }
    ball.update();
    ball.edges(0.95);

    stroke(INK);
    strokeWeight(2);
    fill(GOLD);
    circle(ball.position.x, ball.position.y, 2 * ball.radius);
}

fn drawWind() {
    stroke(SKY);
    strokeWeight(2);
    for row in 1..9 {
        let x = (frameCount * 12 + row * row * 53) % width;
        let y = row * height / 9;
        line(x - 40, y, x, y);
    }
}
