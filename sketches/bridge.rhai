// Rigid bodies: A bridge of hinged planks sags under its load.
// Drag a plank or a crate. Press a key to drop another crate at the mouse.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let engine;
let planks = [];
let crates = [];

fn setup() {
    createCanvas(640, 360);
    engine = Engine.create();

    // Bodies in one group below zero pass through each other, so the planks may overlap at their hinges.
    let options = #{ density: 0.004, friction: 0.8, collisionFilter: #{ group: -1 } };
    let joint = #{ pointA: createVector(70, 170) };
    for i in 0..15 {
        let plank = Bodies.rectangle(88 + 33 * i, 170, 38, 12, options);
        joint.bodyB = plank;
        joint.pointB = createVector(-18, 0);
        joint.length = 0;
        Composite.add(engine.world, [plank, Constraint.create(joint)]);
        joint = #{ bodyA: plank, pointA: createVector(18, 0) };
        planks.push(plank);
    }
    joint.pointB = createVector(570, 170);
    joint.length = 0;
    Composite.add(engine.world, Constraint.create(joint));
    Composite.add(engine.world, MouseConstraint.create(engine));

    for i in 0..8 {
        dropCrate(170 + 42 * i, random(-150, 100));
    }
}

fn dropCrate(x, y) {
    let size = random(22, 38);
    let box = Bodies.rectangle(x, y, size, size, #{ friction: 0.6 });
    Composite.add(engine.world, box);
    crates.push(box);
}

fn draw() {
    Engine.update(engine);
    Composite.remove(engine.world, crates.filter(|box| box.position.y > 500));
    crates = crates.filter(|box| box.position.y <= 500);

    background(PAPER);
    noStroke();
    fill(FAINT);
    rect(0, 164, 70, height);
    rect(570, 164, 70, height);
    stroke(INK);
    strokeWeight(1.5);
    for plank in planks {
        drawBody(plank, TEAL);
    }
    for box in crates {
        drawBody(box, GOLD);
    }
}

fn keyPressed() {
    dropCrate(mouseX, mouseY);
}

fn drawBody(body, shade) {
    fill(shade);
    beginShape();
    for corner in body.vertices {
        vertex(corner.x, corner.y);
    }
    endShape(CLOSE);
}
