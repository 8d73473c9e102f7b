// Rigid bodies: A cart keeps a pole upright by driving under it.
// Pull at the pole with the mouse. Untick the box, and it is a pendulum on a free cart.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let engine;
let cart;
let pole;
let balancing;

fn setup() {
    createCanvas(640, 360);
    engine = Engine.create();
    cart = Bodies.rectangle(320, 225, 90, 30, #{ friction: 0, inertia: 1 / 0, density: 0.004, collisionFilter: #{ group: -1 } });
    // Bodies in one group below zero pass through each other.
    pole = Bodies.rectangle(320, 165, 10, 120, #{ frictionAir: 0.002, collisionFilter: #{ group: -1 } });
    let hinge = Constraint.create(#{ bodyA: cart, bodyB: pole, pointB: createVector(0, 60), length: 0 });
    Composite.add(engine.world, [cart, pole, hinge]);
    Composite.add(engine.world, Bodies.rectangle(320, 260, 800, 40, #{ isStatic: true, friction: 0 }));
    for x in [-20, 660] {
        Composite.add(engine.world, Bodies.rectangle(x, 180, 40, 360, #{ isStatic: true }));
    }
    Composite.add(engine.world, MouseConstraint.create(engine));
    Body.setAngularVelocity(pole, 0.02);
    balancing = createCheckbox("Balance", true);
}

fn draw() {
    let lean = atan2(sin(pole.angle), cos(pole.angle));
    if balancing.checked() && abs(lean) < 1 {
        // Drive towards the lean. Driving away from the middle first tips the pole back towards it.
        let push = 3 * lean + 40 * pole.angularVelocity + 0.001 * (cart.position.x - 320) + 0.08 * cart.velocity.x;
        Body.applyForce(cart, cart.position, createVector(0.001 * cart.mass * push, 0));
    }
    Engine.update(engine);
    plot("lean", degrees(lean));

    background(PAPER);
    noStroke();
    fill(FAINT);
    rect(0, 240, width, 120);
    stroke(INK);
    strokeWeight(2);
    drawBody(cart, TEAL);
    drawBody(pole, CORAL);
    fill(GOLD);
    circle(cart.position.x, cart.position.y, 14);
}

fn drawBody(body, shade) {
    fill(shade);
    beginShape();
    for corner in body.vertices {
        vertex(corner.x, corner.y);
    }
    endShape(CLOSE);
}
