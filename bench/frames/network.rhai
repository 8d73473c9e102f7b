let creatures = [];

fn Matrix.constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    this.data = [];
    for i in 0..rows {
        this.data.push(Array(cols).fill(0));
    }
}

fn Matrix.map(change) {
    for i in 0..this.rows {
        for j in 0..this.cols {
            this.data[i][j] = change(this.data[i][j], i, j);
        }
    }
    return this;
}

fn Matrix.times(other) {
    return Matrix(this.rows, other.cols).map(|old, i, j| {
        let sum = 0;
        for k in 0..this.cols {
            sum += this.data[i][k] * other.data[k][j];
        }
        return sum;
    });
}

fn Creature.constructor() {
    this.pos = createVector(random(width), random(height));
    this.layers = [Matrix(16, 4), Matrix(16, 16), Matrix(2, 16)];
    this.layers.forEach(|layer| layer.map(|old, i, j| random(-1, 1)));
}

fn Creature.think() {
    let senses = [this.pos.x / width, this.pos.y / height, sin(frameCount * 0.1), 1];
    let signal = Matrix(4, 1).map(|old, i, j| senses[i]);
    for layer in this.layers {
        signal = layer.times(signal).map(|x, i, j| 2 / (1 + exp(-x)) - 1);
    }
    this.pos.x = (this.pos.x + 4 * signal.data[0][0] + width) % width;
    this.pos.y = (this.pos.y + 4 * signal.data[1][0] + height) % height;
}

fn setup() {
    createCanvas(800, 600);
    for i in 0..300 {
        creatures.push(Creature());
    }
}

fn draw() {
    background(240);
    noStroke();
    fill(40, 120, 80);
    for creature in creatures {
        for step in 0..4 {
            creature.think();
        }
        circle(creature.pos.x, creature.pos.y, 8);
    }
}
