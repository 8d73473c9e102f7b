// Two wandering lamps cast rays against walls.
let walls = [];
let lamps = [];

function wedge(a, b) {
    return a.x * b.y - a.y * b.x;
}

class Wall {
    constructor(a, b) {
        this.a = a;
        this.b = b;
    }

    show() {
        line(this.a.x, this.a.y, this.b.x, this.b.y);
    }
}

class Ray {
    constructor(origin, angle) {
        this.origin = origin;
        this.dir = p5.Vector.fromAngle(angle);
    }

    hit(wall) {
        let along = p5.Vector.sub(wall.b, wall.a);
        let slant = wedge(this.dir, along);
        if (abs(slant) < 0.0001) {
            return null;
        }
        let gap = p5.Vector.sub(wall.a, this.origin);
        let reach = wedge(gap, along) / slant;
        let share = wedge(gap, this.dir) / slant;
        if (reach > 0 && share >= 0 && share <= 1) {
            return p5.Vector.add(this.origin, p5.Vector.mult(this.dir, reach));
        }
        return null;
    }
}

class Lamp {
    constructor(phase, glow) {
        this.phase = phase;
        this.glow = glow;
        this.pos = createVector(0, 0);
        this.rays = [];
        for (let a = 0; a < 360; a += 1.5) {
            this.rays.push(new Ray(this.pos, radians(a)));
        }
    }

    move() {
        let t = frameCount * 0.02 + this.phase;
        this.pos.set(width / 2 + cos(t) * 220, height / 2 + sin(t * 1.4) * 150);
    }

    shine() {
        stroke(this.glow);
        for (let ray of this.rays) {
            let nearest = null;
            let shortest = Infinity;
            for (let wall of walls) {
                let spot = ray.hit(wall);
                if (spot !== null) {
                    let d = this.pos.dist(spot);
                    if (d < shortest) {
                        shortest = d;
                        nearest = spot;
                    }
                }
            }
            if (nearest !== null) {
                line(this.pos.x, this.pos.y, nearest.x, nearest.y);
            }
        }
    }
}

function setup() {
    createCanvas(720, 480);
    let corners = [createVector(0, 0), createVector(width, 0), createVector(width, height), createVector(0, height)];
    for (let i = 0; i < 4; i++) {
        walls.push(new Wall(corners[i], corners[(i + 1) % 4]));
    }
    for (let i = 0; i < 30; i++) {
        let a = createVector(random(width), random(height));
        walls.push(new Wall(a, p5.Vector.add(a, p5.Vector.random2D().mult(random(40, 120)))));
    }
    lamps.push(new Lamp(0, color(255, 220, 120, 120)));
    lamps.push(new Lamp(2.5, color(120, 200, 255, 120)));
}

function draw() {
    background(10);
    strokeWeight(1);
    for (let lamp of lamps) {
        lamp.move();
        lamp.shine();
    }
    stroke(255);
    strokeWeight(3);
    for (let wall of walls) {
        wall.show();
    }
}
