// Soft bodies: A jelly of springs that hops, and wobbles when it lands.
// Hold a mouse button down to lift it. The slider sets how firm it is.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const TEAL = "#3a9c92";
const POINTS = 16;
const RADIUS = 70;

let physics;
let skin = [];
let ribs = [];
let firmness;

fn setup() {
    createCanvas(640, 360);
    physics = VerletPhysics2D();
    physics.addBehavior(GravityBehavior(Vec2D(0, 0.3)));
    physics.setWorldBounds(Rect(0, 0, width, 330));
    for i in 0..POINTS {
        let angle = TWO_PI * i / POINTS;
        skin.push(VerletParticle2D(320 + RADIUS * cos(angle), 120 + RADIUS * sin(angle)));
        physics.addParticle(skin[i]);
    }
    // Firm springs hold the skin together, and soft ribs across the inside give it its shape.
    for i in 0..POINTS {
        link(i, i + 1, 0.2);
        for reach in [2, 5, 7] {
            ribs.push(link(i, i + reach, 0.001));
        }
    }
    createSpan("Firmness");
    firmness = createSlider(0.0005, 0.005, 0.0012, 0.0001);
}

fn link(i, j, strength) {
    let a = skin[i];
    let b = skin[j % POINTS];
    let spring = VerletSpring2D(a, b, a.distanceTo(b), strength);
    physics.addSpring(spring);
    return spring;
}

fn draw() {
    for rib in ribs {
        rib.setStrength(firmness.value());
    }
    if frameCount % 140 == 0 {
        let hop = Vec2D(if skin[0].x < width / 2 { 2 } else { -2 }, -8);
        for point in skin {
            point.addForce(hop);
        }
    }
    if mouseIsPressed {
        skin[12].lock();
        skin[12].set(mouseX, mouseY);
    } else if skin[12].isLocked {
        skin[12].unlock();
    }
    physics.update();

    background(PAPER);
    noStroke();
    fill(FAINT);
    rect(0, 330, width, 30);
    stroke(INK);
    strokeWeight(3);
    fill(TEAL);
    beginShape();
    for point in skin {
        splineVertex(point.x, point.y);
    }
    endShape(CLOSE);
    drawEye(skin[10], skin[5]);
    drawEye(skin[14], skin[3]);
}

// An eye rides a third of the way between two points of the skin.
fn drawEye(near, far) {
    let x = lerp(near.x, far.x, 0.3);
    let y = lerp(near.y, far.y, 0.3);
    fill(PAPER);
    circle(x, y, 26);
    fill(INK);
    circle(x, y + 3, 7);
}
