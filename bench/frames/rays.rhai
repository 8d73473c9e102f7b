let walls = [];

fn Ray.constructor(origin, angle) {
    this.origin = origin;
    this.direction = Vector.fromAngle(angle);
}

fn Ray.hit(wall) {
    let along = Vector.sub(wall.b, wall.a);
    let gap = Vector.sub(wall.a, this.origin);
    let cross = this.direction.x * along.y - this.direction.y * along.x;
    if cross == 0 {
        return ();
    }
    let t = (gap.x * along.y - gap.y * along.x) / cross;
    let s = (gap.x * this.direction.y - gap.y * this.direction.x) / cross;
    if t > 0 && s > 0 && s < 1 {
        return createVector(wall.a.x + s * along.x, wall.a.y + s * along.y);
    }
    return ();
}

fn setup() {
    createCanvas(800, 600);
    for i in 0..150 {
        let a = createVector(random(width), random(height));
        walls.push(#{ a: a, b: createVector(a.x + random(-60, 60), a.y + random(-60, 60)) });
    }
}

fn draw() {
    background(0);
    let lamp = createVector(noise(frameCount * 0.01) * width, noise(frameCount * 0.01 + 50) * height);
    stroke(255, 60);
    for angle in 0..720 {
        let ray = Ray(lamp, radians(angle / 2));
        let nearest = ();
        let record = Infinity;
        for wall in walls {
            let spot = ray.hit(wall);
            if spot != () && lamp.dist(spot) < record {
                record = lamp.dist(spot);
                nearest = spot;
            }
        }
        if nearest != () {
            line(lamp.x, lamp.y, nearest.x, nearest.y);
        }
    }
    stroke(255);
    for wall in walls {
        line(wall.a.x, wall.a.y, wall.b.x, wall.b.y);
    }
}
