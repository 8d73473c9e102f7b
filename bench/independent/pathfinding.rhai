// A* finds routes between moving points across a field of walls.
const cols = 80;
const rows = 56;
const w = 9;
let grid = [];

fn Cell.constructor(i, j) {
    this.i = i;
    this.j = j;
    this.wall = i > 0 && i < cols - 1 && random() < 0.24;
    this.effort = random(1, 2);
    this.neighbors = [];
    this.reset();
}

fn Cell.reset() {
    this.cost = Infinity;
    this.score = Infinity;
    this.cameFrom = ();
    this.done = false;
}

fn Cell.link() {
    for step in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
        let i = this.i + step[0];
        let j = this.j + step[1];
        if i >= 0 && i < cols && j >= 0 && j < rows {
            this.neighbors.push(grid[i][j]);
        }
    }
}

fn estimate(a, b) {
    return abs(a.i - b.i) + abs(a.j - b.j);
}

fn findPath(start, goal) {
    for column in grid {
        column.forEach(|cell| cell.reset());
    }
    start.cost = 0;
    start.score = estimate(start, goal);
    let frontier = [start];
    while frontier.length > 0 {
        let best = 0;
        for i in 1..frontier.length {
            if frontier[i].score < frontier[best].score {
                best = i;
            }
        }
        let current = frontier[best];
        if current == goal {
            break;
        }
        frontier.splice(best, 1);
        current.done = true;
        for other in current.neighbors {
            let cost = current.cost + other.effort;
            if !other.wall && !other.done && cost < other.cost {
                other.cost = cost;
                other.score = cost + estimate(other, goal);
                other.cameFrom = current;
                if !frontier.includes(other) {
                    frontier.push(other);
                }
            }
        }
    }
    let path = [];
    let at = goal;
    while at != () {
        path.unshift(at);
        at = at.cameFrom;
    }
    return path;
}

fn setup() {
    createCanvas(cols * w, rows * w);
    for i in 0..cols {
        grid[i] = [];
        for j in 0..rows {
            grid[i][j] = Cell(i, j);
        }
    }
    for column in grid {
        column.forEach(|cell| cell.link());
    }
}

fn draw() {
    background(245);
    noStroke();
    fill(50);
    for column in grid {
        for cell in column {
            if cell.wall {
                rect(cell.i * w, cell.j * w, w, w);
            }
        }
    }
    noFill();
    strokeWeight(3);
    for n in 0..6 {
        let row = (frameCount + n * 9) % rows;
        let path = findPath(grid[0][row], grid[cols - 1][rows - 1 - row]);
        stroke(240 - n * 40, 80, 40 + n * 40);
        beginShape();
        for cell in path {
            vertex(cell.i * w + w / 2, cell.j * w + w / 2);
        }
        endShape();
    }
}
