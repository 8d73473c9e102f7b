// Two wandering lamps cast rays against walls.
let walls = [];
let lamps = [];

fn wedge(a, b) {
    return a.x * b.y - a.y * b.x;
}

fn Wall.constructor(a, b) {
    this.a = a;
    this.b = b;
}

fn Wall.show() {
    line(this.a.x, this.a.y, this.b.x, this.b.y);
}

fn Ray.constructor(origin, angle) {
    this.origin = origin;
    this.dir = Vector.fromAngle(angle);
}

fn Ray.hit(wall) {
    let along = Vector.sub(wall.b, wall.a);
    let slant = wedge(this.dir, along);
    if abs(slant) < 0.0001 {
        return ();
    }
    let gap = Vector.sub(wall.a, this.origin);
    let reach = wedge(gap, along) / slant;
    let share = wedge(gap, this.dir) / slant;
    if reach > 0 && share >= 0 && share <= 1 {
        return Vector.add(this.origin, Vector.mult(this.dir, reach));
    }
    return ();
}

fn Lamp.constructor(phase, glow) {
    this.phase = phase;
    this.glow = glow;
    this.pos = createVector(0, 0);
    this.rays = [];
    for a in range(0, 360, 1.5) {
        this.rays.push(Ray(this.pos, radians(a)));
    }
}

fn Lamp.move() {
    let t = frameCount * 0.02 + this.phase;
    this.pos.set(width / 2 + cos(t) * 220, height / 2 + sin(t * 1.4) * 150);
}

fn Lamp.shine() {
    stroke(this.glow);
    for ray in this.rays {
        let nearest = ();
        let shortest = Infinity;
        for wall in walls {
            let spot = ray.hit(wall);
            if spot != () {
                let d = this.pos.dist(spot);
                if d < shortest {
                    shortest = d;
                    nearest = spot;
                }
            }
        }
        if nearest != () {
            line(this.pos.x, this.pos.y, nearest.x, nearest.y);
        }
    }
}

fn setup() {
    createCanvas(720, 480);
    let corners = [createVector(0, 0), createVector(width, 0), createVector(width, height), createVector(0, height)];
    for i in 0..4 {
        walls.push(Wall(corners[i], corners[(i + 1) % 4]));
    }
    for i in 0..30 {
        let a = createVector(random(width), random(height));
        walls.push(Wall(a, Vector.add(a, Vector.random2D().mult(random(40, 120)))));
    }
    lamps.push(Lamp(0, color(255, 220, 120, 120)));
    lamps.push(Lamp(2.5, color(120, 200, 255, 120)));
}

fn draw() {
    background(10);
    strokeWeight(1);
    for lamp in lamps {
        lamp.move();
        lamp.shine();
    }
    stroke(255);
    strokeWeight(3);
    for wall in walls {
        wall.show();
    }
}
