// Motion: A direction is a sign, 1 or -1, that flips at the walls.
// Up and Down change the speed. X and Y flip a sign by hand.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let speed = 3;
let radius = 20;
let x = 100;
let y = 120;
let directionX = 1;
let directionY = 1;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    if x > width - radius { directionX = -1; }
    if x < radius { directionX = 1; }
    if y > height - radius { directionY = -1; }
    if y < radius { directionY = 1; }
    x += speed * directionX;
    y += speed * directionY;

    // One pointer for each sign.
    strokeWeight(4);
    stroke(CORAL);
    line(x, y, x + 50 * directionX, y);
    stroke(TEAL);
    line(x, y, x, y + 50 * directionY);
    stroke(INK);
    strokeWeight(2);
    fill(GOLD);
    circle(x, y, 2 * radius);

    noStroke();
    fill(INK);
    textSize(16);
    text(`speed ${speed}    x direction ${directionX}    y direction ${directionY}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { speed = min(speed + 1, 12); }
    if keyCode == DOWN_ARROW { speed = max(speed - 1, 1); }
    if key == "x" || key == "X" { directionX *= -1; }
    if key == "y" || key == "Y" { directionY *= -1; }
}
