// Oscillation: A wave travels when its starting angle changes, though each ball only bobs.
// Watch the red ball. Make `speed` negative to send the wave the other way.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const SKY = "#5b9bd5";

let amplitude = 110;
let angleStep = 0.25;
let speed = 0.04;
let startAngle = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);
    strokeWeight(2);

    startAngle += speed;
    let angle = startAngle;
    for x in range(20, width - 10, 15) {
        let y = height / 2 + amplitude * sin(angle);
        stroke(FAINT);
        line(x, height / 2, x, y);
        stroke(INK);
        fill(if x == 320 { CORAL } else { SKY });
        circle(x, y, 18);
        angle += angleStep;
    }
}
