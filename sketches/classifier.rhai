// Learning: A neural network learns from coloured dots which colour belongs where.
// Click to add a dot of the colour in the menu. The background shows the network's guess for every place.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let colours = #{ coral: CORAL, teal: TEAL, gold: GOLD };
let cellSize = 16;

let dots = [];
let brain;
let menu;
let status = "";

fn addDot(x, y, label) {
    dots.push(#{ x: x, y: y, label: label });
}

// Training goes on between frames, so `draw` shows the guesses getting better.
fn learn() {
    let pupil = ml5.neuralNetwork(#{ task: "classification" });
    for dot in dots {
        pupil.addData([dot.x, dot.y], [dot.label]);
    }
    pupil.normalizeData();
    let whileTraining = |epoch, report| {
        if pupil == brain {
            status = `Epoch ${epoch + 1}, loss ${nf(report.loss, 1, 3)}`;
        }
    };
    pupil.train(#{ epochs: 1500 }, whileTraining, || ());
    brain = pupil;
}

fn setup() {
    createCanvas(640, 360);
    createSpan("New dots are");
    menu = createSelect();
    for label in colours.keys() {
        menu.option(label);
    }
    // An island, and two halves of a ring round it.
    for i in 0..30 {
        let angle = i * TWO_PI / 30;
        addDot(randomGaussian(320, 36), randomGaussian(180, 22), "gold");
        let label = if i < 15 { "teal" } else { "coral" };
        addDot(320 + random(180, 290) * cos(angle), 180 + random(100, 150) * sin(angle), label);
    }
    learn();
}

fn draw() {
    background(PAPER);
    noStroke();
    for x in range(0, width, cellSize) {
        for y in range(0, height, cellSize) {
            let guess = brain.classifySync([x + cellSize / 2, y + cellSize / 2])[0];
            let shade = color(colours[guess.label]);
            shade.setAlpha(map(guess.confidence, 1 / 3, 1, 0, 110));
            fill(shade);
            square(x, y, cellSize);
        }
    }
    stroke(INK);
    for dot in dots {
        fill(colours[dot.label]);
        circle(dot.x, dot.y, 11);
    }
    noStroke();
    fill(INK);
    textSize(16);
    text(status, 16, 28);
}

fn mousePressed() {
    if mouseY < height {
        addDot(mouseX, mouseY, menu.value());
        learn();
    }
}
