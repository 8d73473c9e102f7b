// A* finds routes between moving points across a field of walls.
const cols = 80;
const rows = 56;
const w = 9;
let grid = [];

class Cell {
    constructor(i, j) {
        this.i = i;
        this.j = j;
        this.wall = i > 0 && i < cols - 1 && random() < 0.24;
        this.effort = random(1, 2);
        this.neighbors = [];
        this.reset();
    }

    reset() {
        this.cost = Infinity;
        this.score = Infinity;
        this.cameFrom = null;
        this.done = false;
    }

    link() {
        for (let step of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
            let i = this.i + step[0];
            let j = this.j + step[1];
            if (i >= 0 && i < cols && j >= 0 && j < rows) {
                this.neighbors.push(grid[i][j]);
            }
        }
    }
}

function estimate(a, b) {
    return abs(a.i - b.i) + abs(a.j - b.j);
}

function findPath(start, goal) {
    for (let column of grid) {
        column.forEach(cell => cell.reset());
    }
    start.cost = 0;
    start.score = estimate(start, goal);
    let frontier = [start];
    while (frontier.length > 0) {
        let best = 0;
        for (let i = 1; i < frontier.length; i++) {
            if (frontier[i].score < frontier[best].score) {
                best = i;
            }
        }
        let current = frontier[best];
        if (current === goal) {
            break;
        }
        frontier.splice(best, 1);
        current.done = true;
        for (let other of current.neighbors) {
            let cost = current.cost + other.effort;
            if (!other.wall && !other.done && cost < other.cost) {
                other.cost = cost;
                other.score = cost + estimate(other, goal);
                other.cameFrom = current;
                if (!frontier.includes(other)) {
                    frontier.push(other);
                }
            }
        }
    }
    let path = [];
    let at = goal;
    while (at !== null) {
        path.unshift(at);
        at = at.cameFrom;
    }
    return path;
}

function setup() {
    createCanvas(cols * w, rows * w);
    for (let i = 0; i < cols; i++) {
        grid[i] = [];
        for (let j = 0; j < rows; j++) {
            grid[i][j] = new Cell(i, j);
        }
    }
    for (let column of grid) {
        column.forEach(cell => cell.link());
    }
}

function draw() {
    background(245);
    noStroke();
    fill(50);
    for (let column of grid) {
        for (let cell of column) {
            if (cell.wall) {
                rect(cell.i * w, cell.j * w, w, w);
            }
        }
    }
    noFill();
    strokeWeight(3);
    for (let n = 0; n < 6; n++) {
        let row = (frameCount + n * 9) % rows;
        let path = findPath(grid[0][row], grid[cols - 1][rows - 1 - row]);
        stroke(240 - n * 40, 80, 40 + n * 40);
        beginShape();
        for (let cell of path) {
            vertex(cell.i * w + w / 2, cell.j * w + w / 2);
        }
        endShape();
    }
}
