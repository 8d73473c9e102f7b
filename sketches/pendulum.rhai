// Oscillation: A pendulum that swings under gravity.
// Drag the bob and let go. Change `gravity` and save while it swings.

let gravity = 0.4;
let damping = 0.998;
let pendulum;

fn setup() {
    createCanvas(640, 360);
    pendulum = Pendulum(width / 2, 20, 260);
}

fn draw() {
    background(246, 242, 233);

    pendulum.gravity = gravity;
    pendulum.damping = damping;
    pendulum.update();
    pendulum.draggable();

    let pivot = pendulum.pivot;
    let bob = pendulum.bob;

    // The path that the bob follows.
    noFill();
    stroke(226, 218, 202);
    strokeWeight(2);
    circle(pivot.x, pivot.y, 2 * pendulum.r);

    stroke(44, 62, 92);
    line(pivot.x, pivot.y, bob.x, bob.y);
    fill(44, 62, 92);
    circle(pivot.x, pivot.y, 8);
    fill(226, 92, 70);
    circle(bob.x, bob.y, 2 * pendulum.ballr);
}
