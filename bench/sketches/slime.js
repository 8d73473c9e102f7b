// Slime mould agents follow each other's trails.
let agents = [];
let trail = [];
let settings = { reach: 7, spread: 0.5, turn: 0.35, decay: 0.9 };

function wrap(value, limit) {
    return (value + limit) % limit;
}

class Agent {
    constructor() {
        this.x = random(width);
        this.y = random(height);
        this.angle = random(TWO_PI);
    }

    sniff(offset) {
        let x = wrap(floor(this.x + cos(this.angle + offset) * settings.reach), width);
        let y = wrap(floor(this.y + sin(this.angle + offset) * settings.reach), height);
        return trail[x + y * width];
    }

    update() {
        let left = this.sniff(-settings.spread);
        let ahead = this.sniff(0);
        let right = this.sniff(settings.spread);
        if (left > ahead && left > right) {
            this.angle -= settings.turn;
        } else if (right > ahead) {
            this.angle += settings.turn;
        }
        this.angle += random(-0.1, 0.1);
        this.x = wrap(this.x + cos(this.angle), width);
        this.y = wrap(this.y + sin(this.angle), height);
        trail[floor(this.x) + floor(this.y) * width] += 60;
    }
}

function setup() {
    createCanvas(320, 240);
    pixelDensity(1);
    trail = new Array(width * height).fill(0);
    for (let i = 0; i < 9000; i++) {
        agents.push(new Agent());
    }
}

function draw() {
    agents.forEach(agent => agent.update());
    trail = trail.map(value => value * settings.decay);
    loadPixels();
    for (let i = 0; i < trail.length; i++) {
        let glow = min(trail[i], 255);
        pixels[i * 4] = glow;
        pixels[i * 4 + 1] = glow * 1.4;
        pixels[i * 4 + 2] = 30;
        pixels[i * 4 + 3] = 255;
    }
    updatePixels();
}
