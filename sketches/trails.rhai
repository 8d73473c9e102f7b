// Motion: A see-through veil in place of the background leaves a fading trail.
// Space switches the veil on and off. Up and Down change its alpha.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";

let veil = 12;
let showTrails = true;

fn setup() {
    createCanvas(640, 360);
    background(PAPER);
}

fn draw() {
    noStroke();
    if showTrails {
        fill(246, 242, 233, veil);
        rect(0, 0, width, height);
    } else {
        background(PAPER);
    }

    let x = width / 2 + 260 * sin(frameCount * 0.03);
    let y = 200 + 110 * sin(frameCount * 0.06);
    fill(CORAL);
    circle(x, y, 36);

    // A solid strip, so that the text leaves no trail.
    fill(PAPER);
    rect(0, 0, width, 44);
    fill(INK);
    textSize(16);
    text(if showTrails { `veil alpha ${veil}` } else { "no veil" }, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { veil = min(veil + 4, 60); }
    if keyCode == DOWN_ARROW { veil = max(veil - 4, 4); }
    if key == " " { showTrails = !showTrails; }
}
