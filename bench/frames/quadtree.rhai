let dots = [];

fn Dot.constructor() {
    this.x = random(width);
    this.y = random(height);
}

fn Dot.move() {
    this.x = constrain(this.x + random(-2, 2), 0, width - 1);
    this.y = constrain(this.y + random(-2, 2), 0, height - 1);
}

fn Area.constructor(x, y, w, h) {
    this.x = x;
    this.y = y;
    this.w = w;
    this.h = h;
}

fn Area.contains(p) {
    return p.x >= this.x && p.x < this.x + this.w && p.y >= this.y && p.y < this.y + this.h;
}

fn Area.overlaps(other) {
    return other.x < this.x + this.w && other.x + other.w > this.x && other.y < this.y + this.h && other.y + other.h > this.y;
}

fn QuadTree.constructor(area) {
    this.area = area;
    this.points = [];
    this.children = ();
}

fn QuadTree.subdivide() {
    let x = this.area.x;
    let y = this.area.y;
    let w = this.area.w / 2;
    let h = this.area.h / 2;
    this.children = [];
    this.children.push(QuadTree(Area(x, y, w, h)));
    this.children.push(QuadTree(Area(x + w, y, w, h)));
    this.children.push(QuadTree(Area(x, y + h, w, h)));
    this.children.push(QuadTree(Area(x + w, y + h, w, h)));
}

fn QuadTree.insert(p) {
    if !this.area.contains(p) {
        return false;
    }
    if this.points.length < 4 {
        this.points.push(p);
        return true;
    }
    if this.children == () {
        this.subdivide();
    }
    for child in this.children {
        if child.insert(p) {
            return true;
        }
    }
    return false;
}

fn QuadTree.query(zone, found) {
    if !this.area.overlaps(zone) {
        return found;
    }
    for p in this.points {
        if zone.contains(p) {
            found.push(p);
        }
    }
    if this.children != () {
        for child in this.children {
            child.query(zone, found);
        }
    }
    return found;
}

fn QuadTree.show() {
    rect(this.area.x, this.area.y, this.area.w, this.area.h);
    if this.children != () {
        for child in this.children {
            child.show();
        }
    }
}

fn setup() {
    createCanvas(960, 640);
    for i in 0..2500 {
        dots.push(Dot());
    }
}

fn draw() {
    background(0);
    let tree = QuadTree(Area(0, 0, width, height));
    for p in dots {
        p.move();
        tree.insert(p);
    }
    noFill();
    stroke(70);
    tree.show();
    noStroke();
    for p in dots {
        fill(140);
        for other in tree.query(Area(p.x - 12, p.y - 12, 24, 24), []) {
            if other != p && dist(p.x, p.y, other.x, other.y) < 6 {
                fill(255, 80, 80);
            }
        }
        circle(p.x, p.y, 6);
    }
}
