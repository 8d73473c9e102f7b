// Experiments: A spring swings widest when it is shaken at its own rhythm.
// Move the first slider through 1, where the two rhythms match. Then try less damping.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";

let stiffness = 0.01;
let phase = 0;
let spring;
let bob;
let rhythm;
let damping;

fn setup() {
    createCanvas(640, 360);
    spring = Spring(110, 30, 160);
    bob = Mover(110, 190);
    createSpan("Rhythm");
    rhythm = createSlider(0.5, 1.5, 0.85, 0.01);
    createSpan("Damping");
    damping = createSlider(0.006, 0.06, 0.01, 0.001);
}

fn draw() {
    // Left alone, the bob's swing moves on by this angle in each frame.
    let natural = sqrt(stiffness / bob.mass);
    phase += rhythm.value() * natural;
    let shake = 6 * sin(phase);

    spring.k = stiffness;
    spring.anchor.y = 30 + shake;
    spring.connect(bob);
    bob.damping = 1 - damping.value();
    bob.update();

    plot("bob", 190 - bob.position.y);
    plot("shake", -shake);

    background(PAPER);
    stroke(INK);
    strokeWeight(2);
    line(70, spring.anchor.y, 150, spring.anchor.y);
    line(110, spring.anchor.y, 110, bob.position.y);
    fill(CORAL);
    circle(110, bob.position.y, 40);
    drawPlots(220, 20, 400, 320);
}
