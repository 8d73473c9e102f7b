const N = 128;
let ink = [];
let u = [];
let v = [];
let spare = [];
let pressure = [];

function at(x, y) {
    return constrain(x, 0, N - 1) + constrain(y, 0, N - 1) * N;
}

function relax(field, source, rate, total) {
    for (let round = 0; round < 12; round++) {
        for (let y = 1; y < N - 1; y++) {
            for (let x = 1; x < N - 1; x++) {
                let around = field[at(x - 1, y)] + field[at(x + 1, y)] + field[at(x, y - 1)] + field[at(x, y + 1)];
                field[at(x, y)] = (source[at(x, y)] + rate * around) / total;
            }
        }
    }
}

function carry(field) {
    for (let y = 0; y < N; y++) {
        for (let x = 0; x < N; x++) {
            let fromX = x - u[at(x, y)];
            let fromY = y - v[at(x, y)];
            let i = floor(fromX);
            let j = floor(fromY);
            let top = lerp(field[at(i, j)], field[at(i + 1, j)], fromX - i);
            let bottom = lerp(field[at(i, j + 1)], field[at(i + 1, j + 1)], fromX - i);
            spare[at(x, y)] = lerp(top, bottom, fromY - j);
        }
    }
    for (let i = 0; i < field.length; i++) {
        field[i] = spare[i] * 0.995;
    }
}

function balance() {
    for (let y = 0; y < N; y++) {
        for (let x = 0; x < N; x++) {
            spare[at(x, y)] = -0.5 * (u[at(x + 1, y)] - u[at(x - 1, y)] + v[at(x, y + 1)] - v[at(x, y - 1)]);
            pressure[at(x, y)] = 0;
        }
    }
    relax(pressure, spare, 1, 4);
    for (let y = 0; y < N; y++) {
        for (let x = 0; x < N; x++) {
            u[at(x, y)] -= 0.5 * (pressure[at(x + 1, y)] - pressure[at(x - 1, y)]);
            v[at(x, y)] -= 0.5 * (pressure[at(x, y + 1)] - pressure[at(x, y - 1)]);
        }
    }
}

function setup() {
    createCanvas(512, 512);
    for (let i = 0; i < N * N; i++) {
        ink.push(0);
        u.push(0);
        v.push(0);
        spare.push(0);
        pressure.push(0);
    }
}

function draw() {
    let angle = frameCount * 0.2;
    for (let i = -3; i <= 3; i++) {
        for (let j = -3; j <= 3; j++) {
            ink[at(N / 2 + i, N / 2 + j)] = 255;
            u[at(N / 2 + i, N / 2 + j)] = 4 * cos(angle);
            v[at(N / 2 + i, N / 2 + j)] = 4 * sin(angle);
        }
    }
    balance();
    carry(u);
    carry(v);
    balance();
    carry(ink);
    background(0);
    noStroke();
    for (let y = 0; y < N; y++) {
        for (let x = 0; x < N; x++) {
            if (ink[at(x, y)] > 2) {
                fill(ink[at(x, y)]);
                square(x * 4, y * 4, 4);
            }
        }
    }
}
