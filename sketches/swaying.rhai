// Motion: Stalks sway because each segment turns a little from the one below.
// Up and Down change the bend at each joint, Right and Left the speed.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let bend = 0.06;
let speed = 0.03;
let segments = 10;
let time = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    time += speed;
    for i in 0..13 {
        drawStalk(110 + i * 35, 22 + 4 * sin(i * 2), bend * sin(time - i * 0.3));
    }

    noStroke();
    fill(INK);
    textSize(16);
    text(`bend ${nf(bend, 1, 2)}    speed ${nf(speed, 1, 2)}`, 20, 30);
}

fn drawStalk(x, segmentLength, turn) {
    push();
    translate(x, height);
    stroke(TEAL);
    for i in 0..segments {
        rotate(turn);
        strokeWeight(map(i, 0, segments, 7, 1));
        line(0, 0, 0, -segmentLength);
        translate(0, -segmentLength);
    }
    noStroke();
    fill(GOLD);
    ellipse(0, 0, 14, 28);
    pop();
}

fn keyPressed() {
    if keyCode == UP_ARROW { bend = min(bend + 0.01, 0.15); }
    if keyCode == DOWN_ARROW { bend = max(bend - 0.01, 0); }
    if keyCode == RIGHT_ARROW { speed = min(speed + 0.01, 0.15); }
    if keyCode == LEFT_ARROW { speed = max(speed - 0.01, 0.01); }
}
