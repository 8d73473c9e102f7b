const side = 70;
let cells = [];

fn Cell.constructor(i, j) {
    this.i = i;
    this.j = j;
    this.wall = random(1) < 0.28 && i + j > 4 && i + j < 2 * side - 6;
    this.neighbours = [];
    this.cost = 0;
    this.guess = 0;
    this.parent = ();
}

fn search(start, goal) {
    let open = [start];
    let closed = [];
    start.parent = ();
    while open.length > 0 {
        let best = 0;
        for i in 1..open.length {
            if open[i].guess < open[best].guess {
                best = i;
            }
        }
        let cell = open[best];
        if cell == goal {
            break;
        }
        open.splice(best, 1);
        closed.push(cell);
        for other in cell.neighbours {
            if other.wall || closed.includes(other) {
                continue;
            }
            let isNew = !open.includes(other);
            if isNew || cell.cost + 1 < other.cost {
                other.cost = cell.cost + 1;
                other.guess = other.cost + dist(other.i, other.j, goal.i, goal.j);
                other.parent = cell;
            }
            if isNew {
                open.push(other);
            }
        }
    }
    return closed;
}

fn setup() {
    createCanvas(700, 700);
    for i in 0..side * side {
        cells.push(Cell(i % side, floor(i / side)));
    }
    for cell in cells {
        cell.neighbours = cells.filter(|other| abs(other.i - cell.i) + abs(other.j - cell.j) == 1);
    }
}

fn draw() {
    background(255);
    noStroke();
    let goal = cells[cells.length - 1 - frameCount % 3];
    fill(200, 220, 255);
    search(cells[0], goal).forEach(|cell| square(cell.i * 10, cell.j * 10, 10));
    fill(200, 0, 0);
    let step = goal;
    while step != () {
        square(step.i * 10, step.j * 10, 10);
        step = step.parent;
    }
}
