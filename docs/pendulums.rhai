// The animation in the README: pendulums that drift apart, and fall into step again.
// sketch render docs/pendulums.rhai -o docs/pendulums.gif --frames 200

const COLORS = ["#e25c46", "#f2b13c", "#3a9c92", "#5b9bd5", "#2c3e5c"];
const COUNT = 7;
const FRAMES = 200;

fn setup() {
    createCanvas(440, 200);
    frameRate(25);
}

fn draw() {
    background("#f6f2e9");
    translate(width / 2, 16);
    for i in 0..COUNT {
        // Each makes one more swing than the last in the time of the loop.
        let angle = 0.8 * cos(TWO_PI * (3 + i) * frameCount / FRAMES);
        let bob = createVector(sin(angle), cos(angle)) * (164 - 18 * i);
        stroke(205, 198, 184);
        line(0, 0, bob.x, bob.y);
        noStroke();
        fill(COLORS[i % COLORS.length]);
        circle(bob.x, bob.y, 22 - i);
    }
    circle(0, 0, 7);
}
