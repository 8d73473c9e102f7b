// A space shooter plays itself, with turrets, rocks and debris.
let entities = [];
let score = 0;

class Entity {
    constructor(kind, x, y, r) {
        this.kind = kind;
        this.pos = createVector(x, y);
        this.vel = createVector(0, 0);
        this.r = r;
        this.alive = true;
    }

    update() {
        this.pos.add(this.vel);
        if (this.pos.y < -40 || this.pos.y > height + 40) {
            this.alive = false;
        }
    }

    hits(other) {
        return dist(this.pos.x, this.pos.y, other.pos.x, other.pos.y) < this.r + other.r;
    }
}

class Rock extends Entity {
    constructor(y) {
        super("rock", random(width), y, random(7, 16));
        this.vel.set(random(-0.3, 0.3), random(1, 3));
        this.angle = random(TWO_PI);
        this.bumps = [];
        for (let i = 0; i < 8; i++) {
            this.bumps.push(this.r * random(0.7, 1.2));
        }
    }

    update() {
        super.update();
        this.angle += 0.03;
    }

    show() {
        push();
        translate(this.pos.x, this.pos.y);
        rotate(this.angle);
        fill(90, 80, 75);
        stroke(200);
        beginShape();
        for (let i = 0; i < this.bumps.length; i++) {
            vertex(cos(i * QUARTER_PI) * this.bumps[i], sin(i * QUARTER_PI) * this.bumps[i]);
        }
        endShape(CLOSE);
        pop();
    }
}

class Bullet extends Entity {
    constructor(x, y) {
        super("bullet", x, y, 2);
        this.vel.set(random(-2, 2), -12);
    }

    show() {
        fill(120, 255, 255);
        rect(this.pos.x - 1, this.pos.y - 5, 3, 10);
    }
}

class Debris extends Entity {
    constructor(x, y) {
        super("debris", x, y, random(1, 3));
        this.vel = p5.Vector.random2D().mult(random(1, 4));
        this.life = 255;
    }

    update() {
        super.update();
        this.life -= 20;
        if (this.life <= 0) {
            this.alive = false;
        }
    }

    show() {
        fill(255, 170, 60, this.life);
        circle(this.pos.x, this.pos.y, this.r * 2);
    }
}

class Ship extends Entity {
    constructor(x) {
        super("ship", x, height - 25, 12);
        this.home = x;
    }

    update() {
        this.pos.x = this.home + sin(frameCount * 0.08 + this.home) * 40;
        entities.push(new Bullet(this.pos.x, this.pos.y));
    }

    show() {
        fill(240);
        triangle(this.pos.x, this.pos.y - 14, this.pos.x - 11, this.pos.y + 10, this.pos.x + 11, this.pos.y + 10);
    }
}

function setup() {
    createCanvas(800, 600);
    for (let i = 0; i < 6; i++) {
        entities.push(new Ship(75 + i * 130));
    }
    for (let i = 0; i < 250; i++) {
        entities.push(new Rock(random(height / 2)));
    }
    for (let i = 0; i < 150; i++) {
        entities.push(new Bullet(random(width), random(height / 2, height)));
    }
}

function draw() {
    background(10, 10, 25);
    for (let i = entities.length - 1; i >= 0; i--) {
        entities[i].update();
        if (!entities[i].alive) {
            entities.splice(i, 1);
        }
    }
    let rocks = entities.filter(e => e.kind === "rock");
    let bullets = entities.filter(e => e.kind === "bullet");
    for (let bullet of bullets) {
        let struck = rocks.find(rock => rock.alive && bullet.hits(rock));
        if (struck !== undefined) {
            struck.alive = false;
            bullet.alive = false;
            score += 4;
            for (let i = 0; i < 8; i++) {
                entities.push(new Debris(struck.pos.x, struck.pos.y));
            }
        }
    }
    for (let i = rocks.length; i < 250; i++) {
        entities.push(new Rock(-20));
    }
    noStroke();
    for (let entity of entities) {
        entity.show();
    }
    fill(255, 220, 0);
    rect(0, height - 6, score % width, 6);
}
