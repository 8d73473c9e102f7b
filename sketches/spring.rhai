// Oscillation: A weight that bounces on a spring.
// Drag the weight and let go.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const TEAL = "#3a9c92";

let gravity = 2;
let stiffness = 0.2;
let spring;
let bob;

fn setup() {
    createCanvas(640, 360);
    spring = Spring(width / 2, 20, 160);
    bob = Mover(width / 2 + 130, 240, 24);
    bob.radius = 24;
    bob.damping = 0.99;
}

fn draw() {
    background(PAPER);

    spring.k = stiffness;
    bob.applyForce(createVector(0, gravity));
    spring.connect(bob);
    bob.update();
    bob.draggable();
    spring.constrainLength(bob, 50, 310);

    stroke(INK);
    strokeWeight(2);
    drawCoil(spring.anchor, bob.position);
    fill(INK);
    circle(spring.anchor.x, spring.anchor.y, 8);
    fill(TEAL);
    circle(bob.position.x, bob.position.y, 2 * bob.radius);
}

// A zigzag along the x axis, turned to point at the weight.
fn drawCoil(start, end) {
    let along = end - start;
    let bends = 20;
    push();
    translate(start.x, start.y);
    rotate(along.heading());
    noFill();
    strokeJoin(ROUND);
    beginShape();
    vertex(0, 0);
    for i in 1..bends {
        vertex(along.mag() * i / bends, if i % 2 == 0 { 9 } else { -9 });
    }
    vertex(along.mag(), 0);
    endShape();
    pop();
}
