// Oscillation: A sine wave, drawn once in `setup`.
// Change `amplitude` or `angleStep` and save to draw it again.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const SKY = "#5b9bd5";

let amplitude = 110;
let angleStep = 0.25;

fn setup() {
    createCanvas(640, 360);
    background(PAPER);
    strokeWeight(2);
    fill(SKY);

    let angle = 0;
    for x in range(20, width - 10, 15) {
        let y = height / 2 + amplitude * sin(angle);
        stroke(FAINT);
        line(x, height / 2, x, y);
        stroke(INK);
        circle(x, y, 18);
        angle += angleStep;
    }
}
