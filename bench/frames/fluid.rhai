const N = 128;
let ink = [];
let u = [];
let v = [];
let spare = [];
let pressure = [];

fn at(x, y) {
    return constrain(x, 0, N - 1) + constrain(y, 0, N - 1) * N;
}

fn relax(field, source, rate, total) {
    for round in 0..12 {
        for y in 1..N - 1 {
            for x in 1..N - 1 {
                let around = field[at(x - 1, y)] + field[at(x + 1, y)] + field[at(x, y - 1)] + field[at(x, y + 1)];
                field[at(x, y)] = (source[at(x, y)] + rate * around) / total;
            }
        }
    }
}

fn carry(field) {
    for y in 0..N {
        for x in 0..N {
            let fromX = x - u[at(x, y)];
            let fromY = y - v[at(x, y)];
            let i = floor(fromX);
            let j = floor(fromY);
            let top = lerp(field[at(i, j)], field[at(i + 1, j)], fromX - i);
            let bottom = lerp(field[at(i, j + 1)], field[at(i + 1, j + 1)], fromX - i);
            spare[at(x, y)] = lerp(top, bottom, fromY - j);
        }
    }
    for i in 0..field.length {
        field[i] = spare[i] * 0.995;
    }
}

fn balance() {
    for y in 0..N {
        for x in 0..N {
            spare[at(x, y)] = -0.5 * (u[at(x + 1, y)] - u[at(x - 1, y)] + v[at(x, y + 1)] - v[at(x, y - 1)]);
            pressure[at(x, y)] = 0;
        }
    }
    relax(pressure, spare, 1, 4);
    for y in 0..N {
        for x in 0..N {
            u[at(x, y)] -= 0.5 * (pressure[at(x + 1, y)] - pressure[at(x - 1, y)]);
            v[at(x, y)] -= 0.5 * (pressure[at(x, y + 1)] - pressure[at(x, y - 1)]);
        }
    }
}

fn setup() {
    createCanvas(512, 512);
    for i in 0..N * N {
        ink.push(0);
        u.push(0);
        v.push(0);
        spare.push(0);
        pressure.push(0);
    }
}

fn draw() {
    let angle = frameCount * 0.2;
    for i in -3..=3 {
        for j in -3..=3 {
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
    for y in 0..N {
        for x in 0..N {
            if ink[at(x, y)] > 2 {
                fill(ink[at(x, y)]);
                square(x * 4, y * 4, 4);
            }
        }
    }
}
