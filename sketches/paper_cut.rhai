// Prints: Sheets of coloured paper, each with a wavy edge and a shadow.
// Ctrl and an arrow key show the next seed.

let sheets = 13;
let papers = ["#14304a", "#1f6f78", "#3a9c92", "#f6f2e9", "#f2b13c", "#e25c46", "#7a2440"];

fn setup() {
    createCanvas(640, 360);
    background(papers[0]);
    noStroke();
    drawingContext.shadowColor = "rgba(10, 15, 30, 0.55)";
    drawingContext.shadowBlur = 12;
    drawingContext.shadowOffsetX = 2;
    drawingContext.shadowOffsetY = 4;

    translate(random(220, 420), random(140, 220));
    for i in 0..sheets {
        let along = i / (sheets - 1) * (papers.length - 1);
        fill(lerpColor(color(papers[floor(along)]), color(papers[ceil(along)]), along % 1));
        drawSheet(lerp(400, 22, pow(i / (sheets - 1), 0.8)), 0.11 * i);
    }
}

// Going round a circle in the noise brings the edge back to where it began.
fn drawSheet(radius, depth) {
    beginShape();
    for step in 0..48 {
        let angle = TWO_PI * step / 48;
        let reach = radius * (0.45 + noise(2 + 0.8 * cos(angle), 2 + 0.8 * sin(angle), depth));
        splineVertex(1.15 * reach * cos(angle), 0.75 * reach * sin(angle));
    }
    endShape(CLOSE);
}
