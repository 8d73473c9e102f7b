// Motion: One comet circles another, and a thin veil gives both long tails.
// Space switches the veil on and off. Up and Down change its alpha, Right and Left the loops.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let veil = 4;
let showTrails = true;
let speed = 0.03;
let loops = 6;
let angle = 0;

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

    angle += speed;
    push();
    translate(width / 2, 200);
    fill(GOLD);
    circle(0, 0, 44);

    // Each orbit starts from where the one before left the origin.
    rotate(angle);
    translate(105, 0);
    fill(SKY);
    circle(0, 0, 16);

    rotate(angle * loops);
    translate(38, 0);
    fill(CORAL);
    circle(0, 0, 9);
    pop();

    let veilLabel = if showTrails { `veil alpha ${veil}` } else { "no veil" };
    // A solid strip, so that the text leaves no trail.
    fill(PAPER);
    rect(0, 0, width, 44);
    fill(INK);
    textSize(16);
    text(`loops ${loops}    ${veilLabel}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { veil = min(veil + 4, 60); }
    if keyCode == DOWN_ARROW { veil = max(veil - 4, 4); }
    if keyCode == RIGHT_ARROW { loops = min(loops + 1, 12); }
    if keyCode == LEFT_ARROW { loops = max(loops - 1, 1); }
    if key == " " { showTrails = !showTrails; }
}
