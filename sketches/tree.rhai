// Further on: A tree drawn by a function that calls itself.
// Drag sideways to spread the branches. The up and down arrows add and remove a level.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";

let levels = 9;
let spread = 0.45;
let shrink = 0.76;
let breeze = 0.04;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);
    translate(width / 2, height - 24);
    noStroke();
    fill(FAINT);
    ellipse(0, 0, 300, 20);
    branch(80, levels, GOLD);
}

// A branch is a line with two smaller branches at its tip, or else a leaf.
fn branch(length, levelsLeft, leafColor) {
    stroke(INK);
    strokeWeight(length * length / 700 + 0.5);
    line(0, 0, 0, -length);
    translate(0, -length);

    if levelsLeft <= 1 {
        noStroke();
        fill(leafColor);
        ellipse(0, -4, 6, 10);
        return;
    }

    let sway = breeze * sin(frameCount * 0.03 + levelsLeft * 0.6);
    // `push` remembers the fork, and `pop` comes back to it.
    push();
    rotate(sway - spread * 0.8);
    branch(length * shrink, levelsLeft - 1, CORAL);
    pop();

    push();
    rotate(sway + spread * 1.2);
    branch(length * shrink * 0.92, levelsLeft - 1, GOLD);
    pop();
}

fn mouseDragged() {
    spread = map(mouseX, 0, width, 0, HALF_PI, true);
}

// Each level doubles the work, so there is a limit.
fn keyPressed() {
    if keyCode == UP_ARROW {
        levels = min(levels + 1, 11);
    } else if keyCode == DOWN_ARROW {
        levels = max(levels - 1, 1);
    }
}
