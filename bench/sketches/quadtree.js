let dots = [];

class Dot {
    constructor() {
        this.x = random(width);
        this.y = random(height);
    }

    move() {
        this.x = constrain(this.x + random(-2, 2), 0, width - 1);
        this.y = constrain(this.y + random(-2, 2), 0, height - 1);
    }
}

class Area {
    constructor(x, y, w, h) {
        this.x = x;
        this.y = y;
        this.w = w;
        this.h = h;
    }

    contains(p) {
        return p.x >= this.x && p.x < this.x + this.w && p.y >= this.y && p.y < this.y + this.h;
    }

    overlaps(other) {
        return other.x < this.x + this.w && other.x + other.w > this.x && other.y < this.y + this.h && other.y + other.h > this.y;
    }
}

class QuadTree {
    constructor(area) {
        this.area = area;
        this.points = [];
        this.children = null;
    }

    subdivide() {
        let x = this.area.x;
        let y = this.area.y;
        let w = this.area.w / 2;
        let h = this.area.h / 2;
        this.children = [];
        this.children.push(new QuadTree(new Area(x, y, w, h)));
        this.children.push(new QuadTree(new Area(x + w, y, w, h)));
        this.children.push(new QuadTree(new Area(x, y + h, w, h)));
        this.children.push(new QuadTree(new Area(x + w, y + h, w, h)));
    }

    insert(p) {
        if (!this.area.contains(p)) {
            return false;
        }
        if (this.points.length < 4) {
            this.points.push(p);
            return true;
        }
        if (this.children == null) {
            this.subdivide();
        }
        for (let child of this.children) {
            if (child.insert(p)) {
                return true;
            }
        }
        return false;
    }

    query(zone, found) {
        if (!this.area.overlaps(zone)) {
            return found;
        }
        for (let p of this.points) {
            if (zone.contains(p)) {
                found.push(p);
            }
        }
        if (this.children != null) {
            for (let child of this.children) {
                child.query(zone, found);
            }
        }
        return found;
    }

    show() {
        rect(this.area.x, this.area.y, this.area.w, this.area.h);
        if (this.children != null) {
            for (let child of this.children) {
                child.show();
            }
        }
    }
}

function setup() {
    createCanvas(960, 640);
    for (let i = 0; i < 2500; i++) {
        dots.push(new Dot());
    }
}

function draw() {
    background(0);
    let tree = new QuadTree(new Area(0, 0, width, height));
    for (let p of dots) {
        p.move();
        tree.insert(p);
    }
    noFill();
    stroke(70);
    tree.show();
    noStroke();
    for (let p of dots) {
        fill(140);
        for (let other of tree.query(new Area(p.x - 12, p.y - 12, 24, 24), [])) {
            if (other !== p && dist(p.x, p.y, other.x, other.y) < 6) {
                fill(255, 80, 80);
            }
        }
        circle(p.x, p.y, 6);
    }
}
