// Oscillation: Boxes spin one way when pulled to the right, and the other way when pulled left.
// Drag the attractor. Try a larger `topSpin`.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let topSpin = 0.1;
let attractor;
let boxes = [];

fn setup() {
    createCanvas(640, 360);
    attractor = Mover(width / 2, height / 2, 30);
    for i in 0..12 {
        let box = Mover(random(170, 470), random(80, 280));
        box.velocity = Vector.random2D() * 1.4;
        box.topSpeed = 4;
        boxes.push(box);
    }
}

fn draw() {
    background(PAPER);
    stroke(INK);
    strokeWeight(2);

    attractor.draggable();
    fill(GOLD);
    circle(attractor.position.x, attractor.position.y, 2 * attractor.radius);

    rectMode(CENTER);
    for (box, i) in boxes {
        attractor.attract(box);
        box.angleAcceleration = box.acceleration.x / 10;
        box.update();
        box.angleVelocity = constrain(box.angleVelocity, -topSpin, topSpin);

        push();
        translate(box.position.x, box.position.y);
        rotate(box.angle);
        fill([CORAL, TEAL, SKY][i % 3]);
        square(0, 0, 24, 3);
        pop();
    }
}
