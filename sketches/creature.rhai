// Oscillation: An insect beats its wings faster the faster it flies.
// Click to move the flower. Try a larger `effort`.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let effort = 0.12;
let pull = 0.08;
let flower;
let insect;

Insect.extends(Mover);

fn Insect.constructor(x, y) {
    this.inherited(x, y);
    this.velocity.y = 2;
    this.topSpeed = 5;
    this.beat = 0;
}

fn Insect.update() {
    this.inherited();
    this.beat += effort * this.velocity.mag();
}

fn Insect.show() {
    push();
    translate(this.position.x, this.position.y);
    rotate(this.velocity.heading());
    stroke(INK);
    strokeWeight(2);
    fill(91, 155, 213, 130);
    for side in [-1, 1] {
        push();
        rotate(side * (2 + 0.5 * sin(this.beat)));
        ellipse(26, 0, 48, 20);
        pop();
    }
    fill(GOLD);
    ellipse(-4, 0, 46, 20);
    fill(INK);
    circle(21, 0, 14);
    pop();
}

fn setup() {
    createCanvas(640, 360);
    flower = createVector(width / 2, height / 2);
    insect = Insect(100, 180);
}

fn draw() {
    background(PAPER);

    noStroke();
    fill(CORAL);
    for i in 0..5 {
        let petal = flower + Vector.fromAngle(i * TWO_PI / 5, 11);
        circle(petal.x, petal.y, 15);
    }
    fill(GOLD);
    circle(flower.x, flower.y, 12);

    insect.applyForce((flower - insect.position).setMag(pull));
    insect.update();
    insect.edges();
    insect.show();
}

fn mousePressed() {
    flower.set(mouseX, mouseY);
}
