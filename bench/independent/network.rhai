// Small neural networks steer creatures towards food.
let creatures = [];
let food = [];

fn squash(x) {
    return 2 / (1 + exp(-x)) - 1;
}

fn Matrix.constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    this.data = [];
    for i in 0..rows {
        this.data.push(Array(cols).fill(0));
    }
}

fn Matrix.transform(change) {
    let result = Matrix(this.rows, this.cols);
    for i in 0..this.rows {
        for j in 0..this.cols {
            result.data[i][j] = change(this.data[i][j], i, j);
        }
    }
    return result;
}

fn Matrix.times(other) {
    let result = Matrix(this.rows, other.cols);
    for i in 0..this.rows {
        for j in 0..other.cols {
            let sum = 0;
            for k in 0..this.cols {
                sum += this.data[i][k] * other.data[k][j];
            }
            result.data[i][j] = sum;
        }
    }
    return result;
}

fn Matrix.plus(other) {
    return this.transform(|value, i, j| value + other.data[i][j]);
}

fn jiggle(matrix, amount) {
    return matrix.transform(|value, i, j| value + random(-amount, amount));
}

fn Brain.constructor(sizes) {
    this.weights = [];
    this.biases = [];
    for i in 1..sizes.length {
        this.weights.push(jiggle(Matrix(sizes[i], sizes[i - 1]), 1));
        this.biases.push(jiggle(Matrix(sizes[i], 1), 0.5));
    }
}

fn Brain.think(inputs) {
    let signal = Matrix(inputs.length, 1).transform(|value, i, j| inputs[i]);
    for layer in 0..this.weights.length {
        signal = this.weights[layer].times(signal).plus(this.biases[layer]);
        signal = signal.transform(|value, i, j| squash(value));
    }
    return signal.data.map(|row| row[0]);
}

fn Brain.learnFrom(other) {
    this.weights = other.weights.map(|m| jiggle(m, 0.1));
    this.biases = other.biases.map(|m| jiggle(m, 0.1));
}

fn Creature.constructor() {
    this.pos = createVector(random(width), random(height));
    this.vel = createVector(0, 0);
    this.brain = Brain([6, 16, 12, 2]);
    this.eaten = 0;
}

fn Creature.nearestFood() {
    let best = food[0];
    let record = Infinity;
    for item in food {
        let d = dist(this.pos.x, this.pos.y, item.x, item.y);
        if d < record {
            record = d;
            best = item;
        }
    }
    return best;
}

fn Creature.update() {
    let meal = this.nearestFood();
    let offset = Vector.sub(meal, this.pos);
    if offset.mag() < 6 {
        this.eaten += 1;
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

fn Creature.show() {
    push();
    translate(this.pos.x, this.pos.y);
    rotate(this.vel.heading());
    fill(100 + this.eaten * 30, 140, 240);
    triangle(9, 0, -6, 5, -6, -5);
    pop();
}

fn setup() {
    createCanvas(720, 480);
    for i in 0..15 {
        food.push(createVector(random(width), random(height)));
    }
    for i in 0..200 {
        creatures.push(Creature());
    }
}

fn draw() {
    background(18);
    for step in 0..3 {
        for creature in creatures {
            creature.update();
        }
    }
    let pupil = random(creatures);
    let teacher = random(creatures);
    if teacher.eaten > pupil.eaten {
        pupil.brain.learnFrom(teacher.brain);
    }
    noStroke();
    for creature in creatures {
        creature.show();
    }
    fill(120, 240, 120);
    for item in food {
        circle(item.x, item.y, 10);
    }
}
