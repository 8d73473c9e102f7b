// Three jets stir dye into a tank of fluid.
const N = 80;
const zoom = 3;
const passes = 12;
let tank;

function cellAt(x, y) {
    return x + y * N;
}

function zeros() {
    return new Array(N * N).fill(0);
}

function sampleField(field, px, py) {
    let x = constrain(px, 0.5, N - 1.5);
    let y = constrain(py, 0.5, N - 1.5);
    let i = floor(x);
    let j = floor(y);
    let upper = lerp(field[cellAt(i, j)], field[cellAt(i + 1, j)], x - i);
    let lower = lerp(field[cellAt(i, j + 1)], field[cellAt(i + 1, j + 1)], x - i);
    return lerp(upper, lower, y - j);
}

function relax(field, source, weight, total) {
    for (let k = 0; k < passes; k++) {
        for (let y = 1; y < N - 1; y++) {
            for (let x = 1; x < N - 1; x++) {
                let around = field[cellAt(x - 1, y)] + field[cellAt(x + 1, y)] + field[cellAt(x, y - 1)] + field[cellAt(x, y + 1)];
                field[cellAt(x, y)] = (source[cellAt(x, y)] + weight * around) / total;
            }
        }
    }
}

class Tank {
    constructor(viscosity) {
        this.viscosity = viscosity;
        this.u = zeros();
        this.v = zeros();
        this.dye = zeros();
    }

    squirt(x, y, angle) {
        for (let i = -3; i <= 3; i++) {
            for (let j = -3; j <= 3; j++) {
                let index = cellAt(x + i, y + j);
                this.dye[index] = 255;
                this.u[index] = cos(angle) * 3;
                this.v[index] = sin(angle) * 3;
            }
        }
    }

    spread(field) {
        let result = field.slice();
        relax(result, field, this.viscosity, 1 + 4 * this.viscosity);
        return result;
    }

    carry(field, keep) {
        let result = zeros();
        for (let y = 1; y < N - 1; y++) {
            for (let x = 1; x < N - 1; x++) {
                let index = cellAt(x, y);
                result[index] = sampleField(field, x - this.u[index], y - this.v[index]) * keep;
            }
        }
        return result;
    }

    balance() {
        let inflow = zeros();
        let pressure = zeros();
        for (let y = 1; y < N - 1; y++) {
            for (let x = 1; x < N - 1; x++) {
                inflow[cellAt(x, y)] = (this.u[cellAt(x - 1, y)] - this.u[cellAt(x + 1, y)] + this.v[cellAt(x, y - 1)] - this.v[cellAt(x, y + 1)]) / 2;
            }
        }
        relax(pressure, inflow, 1, 4);
        for (let y = 1; y < N - 1; y++) {
            for (let x = 1; x < N - 1; x++) {
                this.u[cellAt(x, y)] -= (pressure[cellAt(x + 1, y)] - pressure[cellAt(x - 1, y)]) / 2;
                this.v[cellAt(x, y)] -= (pressure[cellAt(x, y + 1)] - pressure[cellAt(x, y - 1)]) / 2;
            }
        }
    }

    step() {
        let nextU = this.carry(this.u, 1);
        let nextV = this.carry(this.v, 1);
        this.u = this.spread(nextU);
        this.v = this.spread(nextV);
        this.balance();
        this.dye = this.carry(this.spread(this.dye), 0.99);
    }

    show() {
        loadPixels();
        for (let y = 0; y < height; y++) {
            for (let x = 0; x < width; x++) {
                let amount = this.dye[cellAt(floor(x / zoom), floor(y / zoom))];
                let index = (x + y * width) * 4;
                pixels[index] = amount * 0.5;
                pixels[index + 1] = amount;
                pixels[index + 2] = 30 + amount * 2;
                pixels[index + 3] = 255;
            }
        }
        updatePixels();
    }
}

function setup() {
    createCanvas(N * zoom, N * zoom);
    pixelDensity(1);
    tank = new Tank(0.05);
}

function draw() {
    let sway = sin(frameCount * 0.1) * 0.6;
    tank.squirt(12, 24, sway);
    tank.squirt(68, 36, PI + sway);
    tank.squirt(40, 68, sway - HALF_PI);
    tank.step();
    tank.show();
}
