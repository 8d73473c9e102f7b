// Forces: A ball that falls and bounces off the edges.
// Hold a mouse button down for wind.

let gravity = 0.25;
let wind = 0.15;
let ball;

fn setup() {
    createCanvas(640, 360);
    ball = Mover(width / 3, 60);
    ball.radius = 24;
}

fn draw() {
    background(246, 242, 233);

    ball.applyForce(createVector(0, gravity));
    if mouseIsPressed {
        ball.applyForce(createVector(wind, 0));
        drawWind();
    }
    ball.update();
    ball.edges(0.95);

    stroke(44, 62, 92);
    strokeWeight(2);
    fill(240, 180, 60);
    circle(ball.position.x, ball.position.y, 2 * ball.radius);
}

fn drawWind() {
    stroke(190, 204, 216);
    strokeWeight(2);
    for row in 1..9 {
        let x = (frameCount * 12 + row * row * 53) % width;
        let y = row * height / 9;
        line(x - 40, y, x, y);
    }
}
