// Experiments: A pendulum trades height for speed, and the total stays the same.
// Drag the bob. Tick the box, and the air takes a little of the energy in each swing.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let pendulum;
let air;

fn setup() {
    createCanvas(640, 360);
    pendulum = Pendulum(150, 40, 200);
    pendulum.angle = 0.6;
    pendulum.gravity = 0.15;
    pendulum.ballr = 18;
    air = createCheckbox("Air resistance", false);
}

fn draw() {
    pendulum.damping = if air.checked() { 0.996 } else { 1 };
    pendulum.update();
    pendulum.draggable();

    plot("kinetic", pendulum.kineticEnergy());
    plot("potential", pendulum.potentialEnergy());
    plot("total", pendulum.energy());

    background(PAPER);
    let bob = pendulum.bob;
    stroke(INK);
    strokeWeight(2);
    line(150, 40, bob.x, bob.y);
    fill(GOLD);
    circle(bob.x, bob.y, 2 * pendulum.ballr);

    // The bob moves at right angles to its arm.
    let velocity = (bob - pendulum.pivot).rotate(-HALF_PI) * pendulum.angleVelocity;
    stroke(CORAL);
    arrow(bob, velocity, 20);
    drawPlots(300, 20, 320, 320);
}
