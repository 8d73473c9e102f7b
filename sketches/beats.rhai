// Experiments: Two pendulums joined by a weak spring pass their swing to and fro.
// Drag a bob. A stiffer spring hands the energy over sooner.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let left;
let right;
let coupling;

fn setup() {
    createCanvas(640, 360);
    left = Pendulum(90, 60, 180);
    right = Pendulum(210, 60, 180);
    for pendulum in [left, right] {
        pendulum.gravity = 1;
        pendulum.damping = 1;
        pendulum.ballr = 16;
    }
    left.angle = -0.3;
    right.angle = 0;
    createSpan("Spring");
    coupling = createSlider(0, 0.002, 0.0009, 0.0001);
}

fn draw() {
    let pull = coupling.value() * (right.angle - left.angle);
    left.angleVelocity += pull;
    right.angleVelocity -= pull;
    for pendulum in [left, right] {
        pendulum.update();
        pendulum.draggable();
    }
    plot("left", left.angle);
    plot("right", right.angle);

    background(PAPER);
    stroke(GOLD);
    strokeWeight(4);
    let from = Vector.lerp(left.pivot, left.bob, 0.5);
    let to = Vector.lerp(right.pivot, right.bob, 0.5);
    line(from.x, from.y, to.x, to.y);
    drawPendulum(left, TEAL);
    drawPendulum(right, CORAL);
    drawPlots(300, 20, 320, 320);
}

fn drawPendulum(pendulum, shade) {
    let bob = pendulum.bob;
    stroke(INK);
    strokeWeight(2);
    line(pendulum.pivot.x, pendulum.pivot.y, bob.x, bob.y);
    fill(shade);
    circle(bob.x, bob.y, 2 * pendulum.ballr);
}
