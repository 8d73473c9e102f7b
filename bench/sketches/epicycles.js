// A Fourier transform redraws a changing outline with a chain of circles.
const samples = 260;

class Complex {
    constructor(re, im) {
        this.re = re;
        this.im = im;
    }

    plus(other) {
        return new Complex(this.re + other.re, this.im + other.im);
    }

    turned(angle) {
        let c = cos(angle);
        let s = sin(angle);
        return new Complex(this.re * c - this.im * s, this.re * s + this.im * c);
    }
}

function outline(t) {
    let path = [];
    for (let i = 0; i < samples; i++) {
        let angle = TWO_PI * i / samples;
        let r = 90 + 160 * noise(2 + cos(angle), 2 + sin(angle), t) + 30 * abs(sin(angle * 2.5));
        path.push(new Complex(r * cos(angle), r * sin(angle)));
    }
    return path;
}

function analyse(path) {
    let terms = [];
    for (let k = 0; k < samples; k++) {
        let freq = k - samples / 2;
        let sum = new Complex(0, 0);
        for (let n = 0; n < path.length; n++) {
            sum = sum.plus(path[n].turned(-TWO_PI * freq * n / samples));
        }
        terms.push({ freq: freq, radius: mag(sum.re, sum.im) / samples, phase: atan2(sum.im, sum.re) });
    }
    terms.sort((a, b) => b.radius - a.radius);
    return terms.slice(0, 60);
}

function follow(terms, time, visible) {
    let x = 0;
    let y = 0;
    for (let term of terms) {
        let nx = x + term.radius * cos(term.freq * time + term.phase);
        let ny = y + term.radius * sin(term.freq * time + term.phase);
        if (visible) {
            ellipse(x, y, term.radius * 2);
            line(x, y, nx, ny);
        }
        x = nx;
        y = ny;
    }
    return createVector(x, y);
}

function setup() {
    createCanvas(600, 600);
}

function draw() {
    background(0);
    translate(width / 2, height / 2);
    let terms = analyse(outline(frameCount * 0.01));
    noFill();
    stroke(255, 120);
    strokeWeight(1);
    follow(terms, frameCount * 0.03, true);
    stroke(255, 90, 160);
    strokeWeight(3);
    beginShape();
    for (let i = 0; i < 300; i++) {
        let p = follow(terms, TWO_PI * i / 300, false);
        vertex(p.x, p.y);
    }
    endShape(CLOSE);
}
