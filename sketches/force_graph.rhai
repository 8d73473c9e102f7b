// Soft bodies: A network untangles itself, as links pull and nodes push each other away.
// Drag a node. The button grows a new one.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let physics;
let nodes = [];
let held = ();

fn setup() {
    createCanvas(640, 360);
    physics = VerletPhysics2D();
    physics.setDrag(0.1);
    physics.setWorldBounds(Rect(12, 12, width - 24, height - 24));
    for i in 0..45 {
        grow();
    }
    createButton("Grow").mousePressed(grow);
}

fn grow() {
    let node = VerletParticle2D(320 + random(-40, 40), 180 + random(-40, 40));
    node.links = 0;
    physics.addParticle(node);
    // An attraction below zero pushes away.
    physics.addBehavior(AttractionBehavior(node, 90, -0.35));
    if nodes.length > 0 {
        // The lower of two random numbers favours the old nodes, which become hubs.
        let parent = nodes[floor(min(random(nodes.length), random(nodes.length)))];
        physics.addSpring(VerletSpring2D(node, parent, 34, 0.002));
        parent.links += 1;
    }
    nodes.push(node);
}

fn draw() {
    if held != () {
        held.set(mouseX, mouseY);
    }
    physics.update();

    background(PAPER);
    stroke(INK);
    strokeWeight(1.5);
    for link in physics.springs {
        line(link.a.x, link.a.y, link.b.x, link.b.y);
    }
    for node in nodes {
        fill([GOLD, TEAL, CORAL][min(node.links, 2)]);
        circle(node.x, node.y, 10 + 3 * node.links);
    }
}

fn mousePressed() {
    held = nodes.find(|node| dist(node.x, node.y, mouseX, mouseY) < 15);
    held?.lock();
}

fn mouseReleased() {
    held?.unlock();
    held = ();
}
