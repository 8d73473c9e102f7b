// Oscillation: A chain of weights, each joined to the next by a spring.
// Drag any weight and let go. Try a lower `stiffness`.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const TEAL = "#3a9c92";

let gravity = 0.4;
let stiffness = 0.25;
let damping = 0.99;
let spring;
let bobs = [];

fn setup() {
    createCanvas(640, 360);
    spring = Spring(width / 2, 20, 42);
    for i in 1..=6 {
        let bob = Mover(width / 2 + i * 40, 20 + i * 25, 4);
        bob.radius = 13;
        bobs.push(bob);
    }
}

fn draw() {
    background(PAPER);
    stroke(INK);
    strokeWeight(2);

    // The first bob hangs from the anchor, and each of the others from the one before.
    spring.k = stiffness;
    spring.connect(bobs[0]);
    for i in 1..bobs.length {
        spring.connect(bobs[i - 1], bobs[i]);
    }

    let above = spring.anchor;
    for bob in bobs {
        bob.damping = damping;
        bob.applyForce(createVector(0, gravity));
        bob.update();
        bob.draggable();
        line(above.x, above.y, bob.position.x, bob.position.y);
        above = bob.position;
    }

    fill(INK);
    circle(spring.anchor.x, spring.anchor.y, 8);
    fill(TEAL);
    for bob in bobs {
        circle(bob.position.x, bob.position.y, 2 * bob.radius);
    }
}
