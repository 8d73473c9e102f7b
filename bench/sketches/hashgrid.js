let dots = [];
const cell = 16;

function keyOf(i, j) {
    return i + "," + j;
}

function setup() {
    createCanvas(800, 600);
    for (let i = 0; i < 2000; i++) {
        dots.push({ x: random(width), y: random(height), vx: random(-1, 1), vy: random(-1, 1) });
    }
}

function draw() {
    let bins = {};
    for (let dot of dots) {
        let name = keyOf(floor(dot.x / cell), floor(dot.y / cell));
        if (!(name in bins)) {
            bins[name] = [];
        }
        bins[name].push(dot);
    }
    background(20);
    noStroke();
    for (let dot of dots) {
        let crowd = 0;
        for (let i = -1; i <= 1; i++) {
            for (let j = -1; j <= 1; j++) {
                let name = keyOf(floor(dot.x / cell) + i, floor(dot.y / cell) + j);
                if (name in bins) {
                    crowd += bins[name].filter(other => dist(dot.x, dot.y, other.x, other.y) < cell).length;
                }
            }
        }
        fill(crowd * 40, 120, 200);
        square(dot.x, dot.y, 4);
        dot.x = (dot.x + dot.vx + width) % width;
        dot.y = (dot.y + dot.vy + height) % height;
    }
}
