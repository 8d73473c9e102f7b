// Further on: Specks that leave trails as they follow a field of directions.
// Hold a mouse button down to stir a whirlpool. Press any key for a new field.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let bendSize = 260;
let speed = 1.8;
let whirlpoolRadius = 100;
let fieldNumber = 0;
let specks = [];

// The field: a direction for every place. Noise gives nearby places similar ones.
fn flowAt(place) {
    if mouseIsPressed {
        let outward = place - createVector(mouseX, mouseY);
        if outward.mag() < whirlpoolRadius {
            return Vector.fromAngle(outward.heading() + HALF_PI);
        }
    }
    let amount = noise(place.x / bendSize, place.y / bendSize, fieldNumber);
    Vector.fromAngle(map(amount, 0, 1, -TWO_PI, TWO_PI))
}

fn Speck.constructor() {
    this.restart();
}

fn Speck.restart() {
    this.position = createVector(random(width), random(height));
    this.stepsLeft = random(20, 120);
    this.weight = random(0.5, 2);
    // Specks as pale as the paper rub out old trails, so the picture never fills up.
    this.color = random([INK, CORAL, TEAL, GOLD, SKY, PAPER, PAPER, PAPER]);
    if this.color == PAPER {
        this.weight *= 4;
    }
}

fn Speck.drift() {
    let next = this.position + flowAt(this.position) * speed;
    stroke(this.color);
    strokeWeight(this.weight);
    line(this.position.x, this.position.y, next.x, next.y);
    this.position = next;

    this.stepsLeft -= 1;
    if this.stepsLeft <= 0 {
        this.restart();
    }
}

fn setup() {
    createCanvas(640, 360);
    background(PAPER);
    for i in 0..400 {
        specks.push(Speck());
    }
}

fn draw() {
    for speck in specks {
        speck.drift();
    }
}

fn keyPressed() {
    fieldNumber += 1;
    background(PAPER);
}
