// Forces: A heavy and a light ball fall alike, but the wind moves the light one more.
// Hold a mouse button down for wind.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let gravity = 0.2;
let wind = 0.3;
let heavy;
let light;

fn setup() {
    createCanvas(640, 360);
    heavy = Mover(180, 60, 10);
    heavy.radius = 40;
    light = Mover(380, 82, 2);
    light.radius = 18;
}

fn draw() {
    background(PAPER);
    for ball in [heavy, light] {
        // Weight grows with mass. The wind is the same for both.
        ball.applyForce(createVector(0, gravity * ball.mass));
        if mouseIsPressed {
            ball.applyForce(createVector(wind, 0));
        }
        ball.update();
        ball.edges(0.95);
    }
    drawBall(heavy, TEAL);
    drawBall(light, GOLD);
}

fn drawBall(ball, shade) {
    stroke(INK);
    strokeWeight(2);
    fill(shade);
    circle(ball.position.x, ball.position.y, 2 * ball.radius);

    noStroke();
    fill(INK);
    textSize(16);
    textAlign(CENTER, CENTER);
    text(ball.mass, ball.position.x, ball.position.y);
}
