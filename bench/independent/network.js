// Small neural networks steer creatures towards food.
let creatures = [];
let food = [];

function squash(x) {
    return 2 / (1 + exp(-x)) - 1;
}

class Matrix {
    constructor(rows, cols) {
        this.rows = rows;
        this.cols = cols;
        this.data = [];
        for (let i = 0; i < rows; i++) {
            this.data.push(new Array(cols).fill(0));
        }
    }

    transform(change) {
        let result = new Matrix(this.rows, this.cols);
        for (let i = 0; i < this.rows; i++) {
            for (let j = 0; j < this.cols; j++) {
                result.data[i][j] = change(this.data[i][j], i, j);
            }
        }
        return result;
    }

    times(other) {
        let result = new Matrix(this.rows, other.cols);
        for (let i = 0; i < this.rows; i++) {
            for (let j = 0; j < other.cols; j++) {
                let sum = 0;
                for (let k = 0; k < this.cols; k++) {
                    sum += this.data[i][k] * other.data[k][j];
                }
                result.data[i][j] = sum;
            }
        }
        return result;
    }

    plus(other) {
        return this.transform((value, i, j) => value + other.data[i][j]);
    }
}

function jiggle(matrix, amount) {
    return matrix.transform((value, i, j) => value + random(-amount, amount));
}

class Brain {
    constructor(sizes) {
        this.weights = [];
        this.biases = [];
        for (let i = 1; i < sizes.length; i++) {
            this.weights.push(jiggle(new Matrix(sizes[i], sizes[i - 1]), 1));
            this.biases.push(jiggle(new Matrix(sizes[i], 1), 0.5));
        }
    }

    think(inputs) {
        let signal = new Matrix(inputs.length, 1).transform((value, i, j) => inputs[i]);
        for (let layer = 0; layer < this.weights.length; layer++) {
            signal = this.weights[layer].times(signal).plus(this.biases[layer]);
            signal = signal.transform((value, i, j) => squash(value));
        }
        return signal.data.map(row => row[0]);
    }

    learnFrom(other) {
        this.weights = other.weights.map(m => jiggle(m, 0.1));
        this.biases = other.biases.map(m => jiggle(m, 0.1));
    }
}

class Creature {
    constructor() {
        this.pos = createVector(random(width), random(height));
        this.vel = createVector(0, 0);
        this.brain = new Brain([6, 16, 12, 2]);
        this.eaten = 0;
    }

    nearestFood() {
        let best = food[0];
        let record = Infinity;
        for (let item of food) {
            let d = dist(this.pos.x, this.pos.y, item.x, item.y);
            if (d < record) {
                record = d;
                best = item;
            }
        }
        return best;
    }

    update() {
        let meal = this.nearestFood();
        let offset = p5.Vector.sub(meal, this.pos);
        if (offset.mag() < 6) {
            this.eaten++;
            meal.set(random(width), random(height));
        }
        offset.normalize();
        let out = this.brain.think([offset.x, offset.y, this.vel.x / 3, this.vel.y / 3, this.pos.x / width, this.pos.y / height]);
        this.vel.add(createVector(out[0], out[1]).mult(0.4));
        this.vel.limit(3);
        this.pos.add(this.vel);
        this.pos.x = (this.pos.x + width) % width;
        this.pos.y = (this.pos.y + height) % height;
    }

    show() {
        push();
        translate(this.pos.x, this.pos.y);
        rotate(this.vel.heading());
        fill(100 + this.eaten * 30, 140, 240);
        triangle(9, 0, -6, 5, -6, -5);
        pop();
    }
}

function setup() {
    createCanvas(720, 480);
    for (let i = 0; i < 15; i++) {
        food.push(createVector(random(width), random(height)));
    }
    for (let i = 0; i < 200; i++) {
        creatures.push(new Creature());
    }
}

function draw() {
    background(18);
    for (let step = 0; step < 3; step++) {
        for (let creature of creatures) {
            creature.update();
        }
    }
    let pupil = random(creatures);
    let teacher = random(creatures);
    if (teacher.eaten > pupil.eaten) {
        pupil.brain.learnFrom(teacher.brain);
    }
    noStroke();
    for (let creature of creatures) {
        creature.show();
    }
    fill(120, 240, 120);
    for (let item of food) {
        circle(item.x, item.y, 10);
    }
}
