// Motion: A turning square draws a rosette under a see-through veil.
// Space switches the veil on and off. Up and Down change its alpha, Right and Left the spin.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const TEAL = "#3a9c92";

let veil = 12;
let showTrails = true;
let spin = 0.03;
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

    angle += spin;
    push();
    translate(width / 2, 200);
    rotate(angle);
    noFill();
    stroke(TEAL);
    strokeWeight(2);
    rectMode(CENTER);
    square(0, 0, 200);
    pop();

    let veilLabel = if showTrails { `veil alpha ${veil}` } else { "no veil" };
    // A solid strip, so that the text leaves no trail.
    fill(PAPER);
    rect(0, 0, width, 44);
    fill(INK);
    textSize(16);
    text(`spin ${nf(spin, 1, 2)}    ${veilLabel}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { veil = min(veil + 4, 60); }
    if keyCode == DOWN_ARROW { veil = max(veil - 4, 4); }
    if keyCode == RIGHT_ARROW { spin = min(spin + 0.01, 0.2); }
    if keyCode == LEFT_ARROW { spin = max(spin - 0.01, -0.2); }
    if key == " " { showTrails = !showTrails; }
}
