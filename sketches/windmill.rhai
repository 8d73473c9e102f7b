// Rigid bodies: Falling grain turns a wheel on a hinge.
// The slider moves the spout. Pour on the other side, and the wheel turns back.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let engine;
let sails;
let grains = [];
let spout;

fn setup() {
    createCanvas(640, 360);
    engine = Engine.create();
    // One body in two parts, which make a cross.
    let parts = [Bodies.rectangle(320, 200, 220, 12), Bodies.rectangle(320, 200, 12, 220)];
    sails = Body.create(#{ parts: parts, frictionAir: 0.03 });
    let axle = Constraint.create(#{ pointA: createVector(320, 200), bodyB: sails, length: 0 });
    Composite.add(engine.world, [sails, axle]);
    createSpan("Spout");
    spout = createSlider(220, 420, 395);
}

fn draw() {
    if frameCount % 3 == 0 {
        let grain = Bodies.circle(spout.value() + random(-10, 10), -10, 5, #{ restitution: 0.3 });
        Composite.add(engine.world, grain);
        grains.push(grain);
    }
    // Take out the oldest, which fell off the canvas long ago.
    if grains.length > 60 {
        Composite.remove(engine.world, grains.shift());
    }
    Engine.update(engine);

    background(PAPER);
    noStroke();
    fill(FAINT);
    triangle(320, 190, 270, 360, 370, 360);
    fill(GOLD);
    for grain in grains {
        circle(grain.position.x, grain.position.y, 10);
    }

    translate(sails.position.x, sails.position.y);
    rotate(sails.angle);
    rectMode(CENTER);
    fill(CORAL);
    rect(0, 0, 220, 12);
    rect(0, 0, 12, 220);
    fill(INK);
    circle(0, 0, 20);
}
