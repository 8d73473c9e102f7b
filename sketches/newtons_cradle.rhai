// Rigid bodies: Newton's cradle hands a swing from the first ball to the last.
// Drag one ball aside, or two, and let go.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let engine;
let balls = [];

fn setup() {
    createCanvas(640, 360);
    engine = Engine.create();
    for i in 0..5 {
        // A hair's breadth apart, so that each knock is between two balls.
        let hook = createVector(218 + 51 * i, 50);
        let ball = Bodies.circle(hook.x, 270, 25, #{ restitution: 1, friction: 0, frictionAir: 0 });
        Composite.add(engine.world, [ball, Constraint.create(#{ pointA: hook, bodyB: ball })]);
        balls.push(ball);
    }
    Body.setPosition(balls[0], createVector(218, 50) + Vector.fromAngle(radians(135), 220));
    Composite.add(engine.world, MouseConstraint.create(engine));
}

fn draw() {
    Engine.update(engine);

    background(PAPER);
    stroke(INK);
    strokeWeight(2);
    for (ball, i) in balls {
        line(218 + 51 * i, 50, ball.position.x, ball.position.y);
        fill(if i == 0 || i == 4 { CORAL } else { GOLD });
        circle(ball.position.x, ball.position.y, 50);
    }
    strokeWeight(8);
    line(190, 50, 450, 50);
}
