// Further on: Islands of dots that rise and sink with noise.
// Drag to travel. Hold any key to see `random` in place of `noise`.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let spacing = 12;
let islandSize = 170;
let pace = 0.003;
let bands = [INK, SKY, TEAL, GOLD, CORAL];
// Noise is mirrored at zero, so the view starts far from there.
let view = createVector(10000, 10000);

fn setup() {
    createCanvas(640, 360);
    noStroke();
}

fn draw() {
    background(PAPER);
    for y in range(spacing / 2, height, spacing) {
        for x in range(spacing / 2, width, spacing) {
            let level = if keyIsPressed { random() } else { levelAt(x, y) };
            fill(bands[floor(level * bands.length)]);
            circle(x, y, lerp(3, spacing + 1, level));
        }
    }
}

// Two of the inputs to `noise` are the place, and the third is the time.
fn levelAt(x, y) {
    let amount = noise((view.x + x) / islandSize, (view.y + y) / islandSize, frameCount * pace);
    // Noise seldom strays far from the middle, so stretch that part.
    map(amount, 0.2, 0.75, 0, 0.99, true)
}

fn mouseDragged() {
    view.sub(mouseX - pmouseX, mouseY - pmouseY);
}
