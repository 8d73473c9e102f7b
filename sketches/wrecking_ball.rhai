// Rigid bodies: A heavy ball on a cable knocks down a wall.
// Drag the ball back for another swing, or pick up the bricks. The button builds the wall again.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let engine;
let ball;
let bricks = [];

fn setup() {
    createCanvas(640, 360);
    engine = Engine.create();
    ball = Bodies.circle(50, 70, 28, #{ density: 0.02, frictionAir: 0.003 });
    let cable = Constraint.create(#{ pointA: createVector(290, 20), bodyB: ball });
    let ground = Bodies.rectangle(320, 380, 4000, 100, #{ isStatic: true });
    Composite.add(engine.world, [ball, cable, ground]);
    Composite.add(engine.world, MouseConstraint.create(engine));
    buildWall();
    createButton("Build").mousePressed(buildWall);
}

fn buildWall() {
    Composite.remove(engine.world, bricks);
    bricks = [];
    for row in 0..10 {
        for column in 0..4 {
            bricks.push(Bodies.rectangle(400 + 32 * column, 319 - 22 * row, 30, 22, #{ friction: 0.5 }));
        }
    }
    Composite.add(engine.world, bricks);
}

fn draw() {
    Engine.update(engine);

    background(PAPER);
    noStroke();
    fill(FAINT);
    rect(0, 330, width, 30);
    stroke(INK);
    strokeWeight(1.5);
    for (brick, i) in bricks {
        drawBody(brick, if i % 3 == 0 { GOLD } else { CORAL });
    }
    line(290, 20, ball.position.x, ball.position.y);
    fill(INK);
    circle(ball.position.x, ball.position.y, 56);
}

fn drawBody(body, shade) {
    fill(shade);
    beginShape();
    for corner in body.vertices {
        vertex(corner.x, corner.y);
    }
    endShape(CLOSE);
}
