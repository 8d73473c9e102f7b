// Jointed tentacles reach for a circling lure.
let tentacles = [];

class Joint {
    constructor(x, y, span, girth) {
        this.base = createVector(x, y);
        this.tip = createVector(x, y - span);
        this.span = span;
        this.girth = girth;
    }

    reach(target) {
        let dir = p5.Vector.sub(target, this.base);
        dir.setMag(this.span);
        this.tip = target.copy();
        this.base = p5.Vector.sub(target, dir);
    }

    attach(anchor) {
        let dir = p5.Vector.sub(this.tip, anchor);
        dir.setMag(this.span);
        this.base = anchor.copy();
        this.tip = p5.Vector.add(anchor, dir);
    }

    show() {
        strokeWeight(this.girth);
        line(this.base.x, this.base.y, this.tip.x, this.tip.y);
    }
}

class Tentacle {
    constructor(x) {
        this.root = createVector(x, height);
        this.phase = random(100);
        this.shade = color(random(150, 255), random(60, 140), random(120, 220), 200);
        this.joints = [];
        let span = random(8, 16);
        for (let i = 0; i < 28; i++) {
            this.joints.push(new Joint(x, height - i * span, span, map(i, 0, 28, 9, 1.5)));
        }
    }

    solve(lure) {
        let target = createVector(lerp(this.root.x, lure.x, 0.5), lure.y + noise(this.phase, frameCount * 0.02) * 200);
        for (let i = this.joints.length - 1; i >= 0; i--) {
            this.joints[i].reach(target);
            target = this.joints[i].base;
        }
        let anchor = this.root;
        for (let joint of this.joints) {
            joint.attach(anchor);
            anchor = joint.tip;
        }
    }

    show() {
        stroke(this.shade);
        for (let joint of this.joints) {
            joint.show();
        }
    }
}

function setup() {
    createCanvas(800, 500);
    for (let x = 10; x < width; x += 16) {
        tentacles.push(new Tentacle(x));
    }
}

function draw() {
    background(8, 20, 40);
    let lure = createVector(width / 2 + cos(frameCount * 0.04) * 280, 100 + sin(frameCount * 0.07) * 60);
    for (let tentacle of tentacles) {
        for (let i = 0; i < 3; i++) {
            tentacle.solve(lure);
        }
        tentacle.show();
    }
    noStroke();
    fill(255, 240, 160);
    circle(lure.x, lure.y, 20);
}
