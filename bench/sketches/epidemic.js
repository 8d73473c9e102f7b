// An illness spreads through a jostling crowd, above a chart of the cases.
const floorLevel = 400;
const palette = { healthy: "#6aa9e0", sick: "#e5484d", immune: "#63b56b" };
let people = [];
let records = [];

class Person {
    constructor(state) {
        this.x = random(width);
        this.y = random(floorLevel);
        this.vx = random(-1.5, 1.5);
        this.vy = random(-1.5, 1.5);
        this.r = random(3, 6);
        this.state = state;
        this.timer = random(40, 120);
    }

    touches(other) {
        let dx = other.x - this.x;
        let dy = other.y - this.y;
        return Math.sqrt(dx * dx + dy * dy) < this.r + other.r;
    }

    meet(other) {
        let angle = atan2(other.y - this.y, other.x - this.x);
        this.x -= cos(angle);
        this.y -= sin(angle);
        if (other.state === "sick" && this.state === "healthy" && random() < 0.3) {
            this.state = "sick";
            this.timer = random(40, 120);
        }
    }

    update() {
        this.x += this.vx;
        this.y += this.vy;
        if (this.x < 0 || this.x > width) {
            this.vx *= -1;
        }
        if (this.y < 0 || this.y > floorLevel) {
            this.vy *= -1;
        }
        this.x = constrain(this.x, 0, width);
        this.y = constrain(this.y, 0, floorLevel);
        this.timer--;
        if (this.timer < 0) {
            this.state = this.state === "sick" ? "immune" : "healthy";
            this.timer = 100;
        }
    }

    show() {
        fill(palette[this.state]);
        circle(this.x, this.y, this.r * 2);
    }
}

function setup() {
    createCanvas(720, 480);
    for (let i = 0; i < 1000; i++) {
        people.push(new Person(i < 40 ? "sick" : "healthy"));
    }
}

function draw() {
    background(250);
    for (let i = 0; i < people.length; i++) {
        for (let j = i + 1; j < people.length; j++) {
            if (people[i].touches(people[j])) {
                people[i].meet(people[j]);
                people[j].meet(people[i]);
            }
        }
    }
    noStroke();
    let counts = { healthy: 0, sick: 0, immune: 0 };
    for (let person of people) {
        person.update();
        person.show();
        counts[person.state] += 1;
    }
    records.push(counts);
    if (records.length > 180) {
        records.shift();
    }
    fill(palette.sick);
    for (let i = 0; i < records.length; i++) {
        let h = map(records[i].sick, 0, people.length, 0, 70);
        rect(i * 4, height - h, 4, h);
    }
}
