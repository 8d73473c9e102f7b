// Prints: Tiles of quarter circles, turned at random, join into stitched ribbons.
// Ctrl and an arrow key show the next seed.

let size = 40;

fn setup() {
    createCanvas(640, 360);
    background("#1c2438");
    noFill();

    let arcs = [];
    for y in range(0, height, size) {
        for x in range(0, width, size) {
            if random() < 0.5 {
                arcs += [[x, y, 0], [x + size, y + size, PI]];
            } else {
                arcs += [[x + size, y, HALF_PI], [x, y + size, PI + HALF_PI]];
            }
        }
    }

    // One gradient sweeps round the whole picture, and each ribbon shows its part of it.
    let dye = drawingContext.createConicGradient(random(TWO_PI), random(width), random(height));
    for (shade, i) in ["#e25c46", "#f2b13c", "#3a9c92", "#5a6fc0", "#e25c46"] {
        dye.addColorStop(i / 4, shade);
    }
    drawingContext.strokeStyle = dye;
    strokeWeight(0.4 * size);
    drawArcs(arcs);

    // Four stitches fit a quarter circle exactly, so they run on from tile to tile.
    let pitch = PI * size / 16;
    stroke("#f6f2e9");
    strokeWeight(1.5);
    strokeCap(SQUARE);
    drawingContext.setLineDash([0.6 * pitch, 0.4 * pitch]);
    drawingContext.lineDashOffset = -0.2 * pitch;
    drawArcs(arcs);
}

fn drawArcs(arcs) {
    for bend in arcs {
        arc(bend[0], bend[1], size, size, bend[2], bend[2] + HALF_PI);
    }
}
