// Rigid bodies: A tower, a cup and a ramp, all drawn by the world's own `show`.
// Drag anything. Press a key to drop a shape at the mouse.

const PAPER = "#f6f2e9";

let engine;

fn setup() {
    createCanvas(640, 360);
    engine = Engine.create();
    let world = engine.world;
    Composite.add(world, Bodies.rectangle(320, 360, 4000, 40, #{ isStatic: true }));
    Composite.add(world, Bodies.rectangle(140, 170, 340, 12, #{ isStatic: true, angle: 0.35 }));
    Composite.add(world, Bodies.circle(30, 90, 22, #{ density: 0.03, frictionAir: 0 }));
    for level in 0..9 {
        Composite.add(world, Bodies.rectangle(360, 325 - 30 * level, 30, 30));
    }

    // An outline may have hollows.
    let cup = [[0, 0], [12, 0], [22, 58], [78, 58], [88, 0], [100, 0], [88, 70], [12, 70]];
    Composite.add(world, Bodies.fromVertices(550, 300, cup.map(|corner| createVector(corner[0], corner[1]))));
    Composite.add(engine.world, MouseConstraint.create(engine));
}

fn draw() {
    Engine.update(engine);
    background(PAPER);
    engine.world.show();
}

fn keyPressed() {
    Composite.add(engine.world, Bodies.polygon(mouseX, mouseY, floor(random(3, 8)), random(12, 24)));
}
