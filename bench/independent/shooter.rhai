// A space shooter plays itself, with turrets, rocks and debris.
let entities = [];
let score = 0;

fn Entity.constructor(kind, x, y, r) {
    this.kind = kind;
    this.pos = createVector(x, y);
    this.vel = createVector(0, 0);
    this.r = r;
    this.alive = true;
}

fn Entity.update() {
    this.pos.add(this.vel);
    if this.pos.y < -40 || this.pos.y > height + 40 {
        this.alive = false;
    }
}

fn Entity.hits(other) {
    return dist(this.pos.x, this.pos.y, other.pos.x, other.pos.y) < this.r + other.r;
}

Rock.extends(Entity);

fn Rock.constructor(y) {
    this.inherited("rock", random(width), y, random(7, 16));
    this.vel.set(random(-0.3, 0.3), random(1, 3));
    this.angle = random(TWO_PI);
    this.bumps = [];
    for i in 0..8 {
        this.bumps.push(this.r * random(0.7, 1.2));
    }
}

fn Rock.update() {
    this.inherited();
    this.angle += 0.03;
}

fn Rock.show() {
    push();
    translate(this.pos.x, this.pos.y);
    rotate(this.angle);
    fill(90, 80, 75);
    stroke(200);
    beginShape();
    for i in 0..this.bumps.length {
        vertex(cos(i * QUARTER_PI) * this.bumps[i], sin(i * QUARTER_PI) * this.bumps[i]);
    }
    endShape(CLOSE);
    pop();
}

Bullet.extends(Entity);

fn Bullet.constructor(x, y) {
    this.inherited("bullet", x, y, 2);
    this.vel.set(random(-2, 2), -12);
}

fn Bullet.show() {
    fill(120, 255, 255);
    rect(this.pos.x - 1, this.pos.y - 5, 3, 10);
}

Debris.extends(Entity);

fn Debris.constructor(x, y) {
    this.inherited("debris", x, y, random(1, 3));
    this.vel = Vector.random2D().mult(random(1, 4));
    this.life = 255;
}

fn Debris.update() {
    this.inherited();
    this.life -= 20;
    if this.life <= 0 {
        this.alive = false;
    }
}

fn Debris.show() {
    fill(255, 170, 60, this.life);
    circle(this.pos.x, this.pos.y, this.r * 2);
}

Ship.extends(Entity);

fn Ship.constructor(x) {
    this.inherited("ship", x, height - 25, 12);
    this.home = x;
}

fn Ship.update() {
    this.pos.x = this.home + sin(frameCount * 0.08 + this.home) * 40;
    entities.push(Bullet(this.pos.x, this.pos.y));
}

fn Ship.show() {
    fill(240);
    triangle(this.pos.x, this.pos.y - 14, this.pos.x - 11, this.pos.y + 10, this.pos.x + 11, this.pos.y + 10);
}

fn setup() {
    createCanvas(800, 600);
    for i in 0..6 {
        entities.push(Ship(75 + i * 130));
    }
    for i in 0..250 {
        entities.push(Rock(random(height / 2)));
    }
    for i in 0..150 {
        entities.push(Bullet(random(width), random(height / 2, height)));
    }
}

fn draw() {
    background(10, 10, 25);
    for i in range(entities.length - 1, -1, -1) {
        entities[i].update();
        if !entities[i].alive {
            entities.splice(i, 1);
        }
    }
    let rocks = entities.filter(|e| e.kind == "rock");
    let bullets = entities.filter(|e| e.kind == "bullet");
    for bullet in bullets {
        let struck = rocks.find(|rock| rock.alive && bullet.hits(rock));
        if struck != () {
            struck.alive = false;
            bullet.alive = false;
            score += 4;
            for i in 0..8 {
                entities.push(Debris(struck.pos.x, struck.pos.y));
            }
        }
    }
    for i in rocks.length..250 {
        entities.push(Rock(-20));
    }
    noStroke();
    for entity in entities {
        entity.show();
    }
    fill(255, 220, 0);
    rect(0, height - 6, score % width, 6);
}
