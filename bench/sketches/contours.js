// Marching squares traces the height lines of a drifting landscape.
const spacing = 8;
const levels = [0.3, 0.4, 0.5, 0.6, 0.7];
let field = [];
let cols;
let rows;

function crossing(x1, y1, v1, x2, y2, v2, level) {
    let amount = (level - v1) / (v2 - v1);
    return { x: lerp(x1, x2, amount) * spacing, y: lerp(y1, y2, amount) * spacing };
}

function traceCell(i, j, level) {
    let a = field[i][j];
    let b = field[i + 1][j];
    let c = field[i + 1][j + 1];
    let d = field[i][j + 1];
    let found = [];
    if ((a - level) * (b - level) < 0) {
        found.push(crossing(i, j, a, i + 1, j, b, level));
    }
    if ((b - level) * (c - level) < 0) {
        found.push(crossing(i + 1, j, b, i + 1, j + 1, c, level));
    }
    if ((c - level) * (d - level) < 0) {
        found.push(crossing(i + 1, j + 1, c, i, j + 1, d, level));
    }
    if ((d - level) * (a - level) < 0) {
        found.push(crossing(i, j + 1, d, i, j, a, level));
    }
    while (found.length >= 2) {
        let p = found.pop();
        let q = found.pop();
        line(p.x, p.y, q.x, q.y);
    }
}

function setup() {
    createCanvas(720, 480);
    cols = width / spacing + 1;
    rows = height / spacing + 1;
}

function draw() {
    background("#14202b");
    field = [];
    for (let i = 0; i < cols; i++) {
        field[i] = [];
        for (let j = 0; j < rows; j++) {
            field[i][j] = noise(i * 0.05, j * 0.05, frameCount * 0.005);
        }
    }
    strokeWeight(2);
    for (let level of levels) {
        stroke(lerpColor(color(40, 160, 200), color(255, 200, 90), map(level, 0.3, 0.7, 0, 1)));
        for (let i = 0; i < cols - 1; i++) {
            for (let j = 0; j < rows - 1; j++) {
                traceCell(i, j, level);
            }
        }
    }
}
