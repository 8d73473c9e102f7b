// Experiments: A pendulum's speed, drawn against its angle, spirals in to rest.
// Drag the bob to start a new spiral. With no damping it closes into a loop.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const TEAL = "#3a9c92";

let pendulum;
let damping;

fn setup() {
    createCanvas(640, 360);
    pendulum = Pendulum(150, 180, 110);
    pendulum.angle = 2.9;
    pendulum.ballr = 16;
    createSpan("Damping");
    damping = createSlider(0, 0.03, 0.008, 0.001);
}

fn draw() {
    pendulum.damping = 1 - damping.value();
    pendulum.update();
    pendulum.draggable();
    plot("angle and speed", pendulum.angle, pendulum.angleVelocity);

    background(PAPER);
    let bob = pendulum.bob;
    noFill();
    stroke(FAINT);
    strokeWeight(2);
    circle(150, 180, 2 * pendulum.r);
    stroke(INK);
    line(150, 180, bob.x, bob.y);
    fill(TEAL);
    circle(bob.x, bob.y, 2 * pendulum.ballr);
    drawPlots(300, 20, 320, 320);
}
