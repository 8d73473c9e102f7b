// Jointed tentacles reach for a circling lure.
let tentacles = [];

fn Joint.constructor(x, y, span, girth) {
    this.base = createVector(x, y);
    this.tip = createVector(x, y - span);
    this.span = span;
    this.girth = girth;
}

fn Joint.reach(target) {
    let dir = Vector.sub(target, this.base);
    dir.setMag(this.span);
    this.tip = target.copy();
    this.base = Vector.sub(target, dir);
}

fn Joint.attach(anchor) {
    let dir = Vector.sub(this.tip, anchor);
    dir.setMag(this.span);
    this.base = anchor.copy();
    this.tip = Vector.add(anchor, dir);
}

fn Joint.show() {
    strokeWeight(this.girth);
    line(this.base.x, this.base.y, this.tip.x, this.tip.y);
}

fn Tentacle.constructor(x) {
    this.root = createVector(x, height);
    this.phase = random(100);
    this.shade = color(random(150, 255), random(60, 140), random(120, 220), 200);
    this.joints = [];
    let span = random(8, 16);
    for i in 0..28 {
        this.joints.push(Joint(x, height - i * span, span, map(i, 0, 28, 9, 1.5)));
    }
}

fn Tentacle.solve(lure) {
    let target = createVector(lerp(this.root.x, lure.x, 0.5), lure.y + noise(this.phase, frameCount * 0.02) * 200);
    for i in range(this.joints.length - 1, -1, -1) {
        this.joints[i].reach(target);
        target = this.joints[i].base;
    }
    let anchor = this.root;
    for joint in this.joints {
        joint.attach(anchor);
        anchor = joint.tip;
    }
}

fn Tentacle.show() {
    stroke(this.shade);
    for joint in this.joints {
        joint.show();
    }
}

fn setup() {
    createCanvas(800, 500);
    for x in range(10, width, 16) {
        tentacles.push(Tentacle(x));
    }
}

fn draw() {
    background(8, 20, 40);
    let lure = createVector(width / 2 + cos(frameCount * 0.04) * 280, 100 + sin(frameCount * 0.07) * 60);
    for tentacle in tentacles {
        for i in 0..3 {
            tentacle.solve(lure);
        }
        tentacle.show();
    }
    noStroke();
    fill(255, 240, 160);
    circle(lure.x, lure.y, 20);
}
