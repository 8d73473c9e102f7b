// Learning: Creatures with small neural networks evolve to chase a light.
// Nobody tells them how: the closest become parents. The slider speeds time up, and a key starts over.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let population = 50;
let parentCount = 5;
let lifetime = 280;
let mutationRate = 0.04;

let creatures = [];
let light;
let time = 0;
let generation = 1;
let speed;

fn Creature.constructor(brain) {
    this.brain = brain;
    this.position = createVector(random(width), random(height));
    this.velocity = createVector(0, 0);
    this.totalDistance = 0;
}

// The brain gets the way to the light and the creature's velocity. Its two outputs are a push.
fn Creature.steer() {
    let toLight = light - this.position;
    this.totalDistance += toLight.mag();
    toLight.setMag(3);
    let outputs = this.brain.predictSync([toLight.x, toLight.y, this.velocity.x / 2, this.velocity.y / 2]);
    this.velocity.add(outputs[0].value - 0.5, outputs[1].value - 0.5);
    this.velocity.limit(4);
    this.position.add(this.velocity);
}

fn Creature.show() {
    push();
    translate(this.position.x, this.position.y);
    rotate(this.velocity.heading());
    fill(if this.position.dist(light) < 50 { CORAL } else { TEAL });
    triangle(9, 0, -6, 5, -6, -5);
    pop();
}

fn startOver() {
    creatures = [];
    for i in 0..population {
        let brain = ml5.neuralNetwork(#{ inputs: 4, outputs: 2, task: "regression", neuroEvolution: true });
        creatures.push(Creature(brain));
    }
    time = 0;
    generation = 1;
}

fn breed() {
    creatures.sort(|a, b| a.totalDistance - b.totalDistance);
    let parents = creatures.slice(0, parentCount);
    creatures = [];
    for i in 0..population {
        let brain = random(parents).brain.crossover(random(parents).brain);
        brain.mutate(mutationRate);
        creatures.push(Creature(brain));
    }
    generation += 1;
}

fn step() {
    time += 1;
    light = createVector(width / 2 + 200 * sin(time / 110), height / 2 + 100 * sin(time / 70));
    for creature in creatures {
        creature.steer();
    }
    if time % lifetime == 0 {
        breed();
    }
}

fn setup() {
    createCanvas(640, 360);
    createSpan("Speed");
    speed = createSlider(1, 30, 10);
    startOver();
}

fn draw() {
    for i in 0..speed.value() {
        step();
    }
    background(PAPER);
    noStroke();
    fill(GOLD);
    circle(light.x, light.y, 44);
    for creature in creatures {
        creature.show();
    }
    fill(INK);
    textSize(16);
    text(`Generation ${generation}`, 16, 28);
}

fn keyPressed() {
    startOver();
}
