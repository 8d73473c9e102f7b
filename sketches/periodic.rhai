// Motion: A ball rides a sine path, which repeats once every wavelength.
// Up and Down change the amplitude, Right and Left the wavelength.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const SKY = "#5b9bd5";

let amplitude = 80;
let wavelength = 200;
let speed = 2;
let x = 0;

fn setup() {
    createCanvas(640, 360);
}

fn pathY(x) {
    195 - amplitude * sin(TWO_PI * x / wavelength)
}

fn draw() {
    background(PAPER);

    x = (x + speed) % width;

    noStroke();
    for dotX in range(0, width, 4) {
        fill(if dotX < x { SKY } else { FAINT });
        circle(dotX, pathY(dotX), 5);
    }
    stroke(INK);
    strokeWeight(2);
    fill(CORAL);
    circle(x, pathY(x), 30);

    noStroke();
    fill(INK);
    textSize(16);
    text(`amplitude ${amplitude}    wavelength ${wavelength}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { amplitude = min(amplitude + 10, 130); }
    if keyCode == DOWN_ARROW { amplitude = max(amplitude - 10, 0); }
    if keyCode == RIGHT_ARROW { wavelength = min(wavelength + 20, 640); }
    if keyCode == LEFT_ARROW { wavelength = max(wavelength - 20, 80); }
}
