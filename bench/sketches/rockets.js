const lifespan = 120;
const stepsPerFrame = 50;
let rockets = [];
let target;

function randomGene() {
    return p5.Vector.random2D().mult(0.4);
}

class Rocket {
    constructor(genes) {
        this.genes = genes;
        this.pos = createVector(width / 2, height - 60);
        this.vel = createVector(0, 0);
        this.age = 0;
        this.crashed = false;
        this.fitness = 0;
    }

    update() {
        if (!this.crashed) {
            this.vel.add(this.genes[this.age]);
            this.vel.limit(6);
            this.pos.add(this.vel);
            this.crashed = this.pos.x > 300 && this.pos.x < 500 && this.pos.y > 300 && this.pos.y < 320;
            this.fitness = max(this.fitness, 1 / (1 + this.pos.dist(target)));
        }
        this.age++;
    }

    breed(partner) {
        let cut = floor(random(lifespan));
        let genes = this.genes.slice(0, cut).concat(partner.genes.slice(cut));
        return new Rocket(genes.map(gene => mutate(gene)));
    }

    show() {
        push();
        translate(this.pos.x, this.pos.y);
        rotate(this.vel.heading());
        triangle(8, 0, -8, 4, -8, -4);
        pop();
    }
}

function mutate(gene) {
    if (random(1) < 0.02) {
        return randomGene();
    }
    return gene.copy();
}

function evolve() {
    rockets.sort((a, b) => b.fitness - a.fitness);
    let average = rockets.reduce((sum, rocket) => sum + rocket.fitness, 0) / rockets.length;
    let parents = rockets.filter((rocket, i) => i < 20 || rocket.fitness > average);
    rockets = rockets.map(rocket => random(parents).breed(random(parents)));
}

function setup() {
    createCanvas(800, 600);
    target = createVector(width / 2, 60);
    for (let i = 0; i < 800; i++) {
        let genes = [];
        for (let j = 0; j < lifespan; j++) {
            genes.push(randomGene());
        }
        rockets.push(new Rocket(genes));
    }
}

function draw() {
    background(20);
    for (let step = 0; step < stepsPerFrame; step++) {
        if (rockets[0].age == lifespan) {
            evolve();
        }
        for (let rocket of rockets) {
            rocket.update();
        }
    }
    noStroke();
    fill(255, 100, 100);
    circle(target.x, target.y, 24);
    rect(300, 300, 200, 20);
    fill(255, 150);
    for (let rocket of rockets) {
        rocket.show();
    }
}
