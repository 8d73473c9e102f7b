// Motion: A random walk: each point is one random step from the last.
// Up and Down change the longest step. Space wipes the path.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";

let stride = 10;
let memory = 1500;
let x = 320;
let y = 190;
let path = [];

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    x = constrain(x + random(-stride, stride), 0, width);
    y = constrain(y + random(-stride, stride), 0, height);
    path.push(createVector(x, y));
    if path.length > memory {
        path.shift();
    }

    // The older the point, the fainter.
    strokeWeight(4);
    for (spot, i) in path {
        stroke(58, 156, 146, map(i, 0, path.length, 40, 255));
        point(spot.x, spot.y);
    }
    stroke(INK);
    strokeWeight(2);
    fill(CORAL);
    circle(x, y, 12);

    noStroke();
    fill(INK);
    textSize(16);
    text(`longest step ${stride}    points ${path.length}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { stride = min(stride + 2, 30); }
    if keyCode == DOWN_ARROW { stride = max(stride - 2, 2); }
    if key == " " { path = []; }
}
