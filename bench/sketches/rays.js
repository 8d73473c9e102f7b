let walls = [];

class Ray {
    constructor(origin, angle) {
        this.origin = origin;
        this.direction = p5.Vector.fromAngle(angle);
    }

    hit(wall) {
        let along = p5.Vector.sub(wall.b, wall.a);
        let gap = p5.Vector.sub(wall.a, this.origin);
        let cross = this.direction.x * along.y - this.direction.y * along.x;
        if (cross == 0) {
            return null;
        }
        let t = (gap.x * along.y - gap.y * along.x) / cross;
        let s = (gap.x * this.direction.y - gap.y * this.direction.x) / cross;
        if (t > 0 && s > 0 && s < 1) {
            return createVector(wall.a.x + s * along.x, wall.a.y + s * along.y);
        }
        return null;
    }
}

function setup() {
    createCanvas(800, 600);
    for (let i = 0; i < 150; i++) {
        let a = createVector(random(width), random(height));
        walls.push({ a: a, b: createVector(a.x + random(-60, 60), a.y + random(-60, 60)) });
    }
}

function draw() {
    background(0);
    let lamp = createVector(noise(frameCount * 0.01) * width, noise(frameCount * 0.01 + 50) * height);
    stroke(255, 60);
    for (let angle = 0; angle < 720; angle++) {
        let ray = new Ray(lamp, radians(angle / 2));
        let nearest = null;
        let record = Infinity;
        for (let wall of walls) {
            let spot = ray.hit(wall);
            if (spot != null && lamp.dist(spot) < record) {
                record = lamp.dist(spot);
                nearest = spot;
            }
        }
        if (nearest != null) {
            line(lamp.x, lamp.y, nearest.x, nearest.y);
        }
    }
    stroke(255);
    for (let wall of walls) {
        line(wall.a.x, wall.a.y, wall.b.x, wall.b.y);
    }
}
