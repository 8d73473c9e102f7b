let creatures = [];

class Matrix {
    constructor(rows, cols) {
        this.rows = rows;
        this.cols = cols;
        this.data = [];
        for (let i = 0; i < rows; i++) {
            this.data.push(new Array(cols).fill(0));
        }
    }

    map(change) {
        for (let i = 0; i < this.rows; i++) {
            for (let j = 0; j < this.cols; j++) {
                this.data[i][j] = change(this.data[i][j], i, j);
            }
        }
        return this;
    }

    times(other) {
        return new Matrix(this.rows, other.cols).map((old, i, j) => {
            let sum = 0;
            for (let k = 0; k < this.cols; k++) {
                sum += this.data[i][k] * other.data[k][j];
            }
            return sum;
        });
    }
}

class Creature {
    constructor() {
        this.pos = createVector(random(width), random(height));
        this.layers = [new Matrix(16, 4), new Matrix(16, 16), new Matrix(2, 16)];
        this.layers.forEach(layer => layer.map((old, i, j) => random(-1, 1)));
    }

    think() {
        let senses = [this.pos.x / width, this.pos.y / height, sin(frameCount * 0.1), 1];
        let signal = new Matrix(4, 1).map((old, i, j) => senses[i]);
        for (let layer of this.layers) {
            signal = layer.times(signal).map((x, i, j) => 2 / (1 + exp(-x)) - 1);
        }
        this.pos.x = (this.pos.x + 4 * signal.data[0][0] + width) % width;
        this.pos.y = (this.pos.y + 4 * signal.data[1][0] + height) % height;
    }
}

function setup() {
    createCanvas(800, 600);
    for (let i = 0; i < 300; i++) {
        creatures.push(new Creature());
    }
}

function draw() {
    background(240);
    noStroke();
    fill(40, 120, 80);
    for (let creature of creatures) {
        for (let step = 0; step < 4; step++) {
            creature.think();
        }
        circle(creature.pos.x, creature.pos.y, 8);
    }
}
