// Grass, rabbits and foxes: animals of several classes with many traits, which eat, breed and die.
const SIDE = 100;
let grass = [];
let animals = [];

class Animal {
  constructor(x, y, traits) {
    this.x = x;
    this.y = y;
    this.traits = { ...traits, speed: max(0.3, traits.speed + randomGaussian(0, 0.05)) };
    this.energy = 30;
    this.age = 0;
    this.heading = random(TWO_PI);
    this.state = 'wander';
    this.alive = true;
  }

  live(nearby) {
    switch (this.state) {
      case 'wander':
        this.heading += random(-0.4, 0.4);
        if (this.energy < this.traits.hunger) this.state = 'feed';
        break;
      case 'feed':
        this.feed(nearby);
        if (this.energy > 50) this.state = 'wander';
        break;
    }
    this.x = (this.x + cos(this.heading) * this.traits.speed + SIDE) % SIDE;
    this.y = (this.y + sin(this.heading) * this.traits.speed + SIDE) % SIDE;
    this.energy -= 0.1 * this.traits.speed;
    this.alive = this.alive && this.energy > 0 && ++this.age < 300;
  }
}

class Rabbit extends Animal {
  feed() {
    const patch = grass[floor(this.x)][floor(this.y)];
    this.energy += patch.height * 4;
    patch.height = 0;
  }
}

class Fox extends Animal {
  feed(nearby) {
    const prey = nearby.find(other => other instanceof Rabbit && other.alive);
    if (prey && random() < 0.02) {
      prey.alive = false;
      this.energy += 20;
    }
  }
}

function newborn() {
  const traits = { speed: 1, hunger: 40 };
  return random() < 0.85 ? new Rabbit(random(SIDE), random(SIDE), traits) : new Fox(random(SIDE), random(SIDE), traits);
}

function setup() {
  createCanvas(SIDE * 5, SIDE * 5);
  noStroke();
  for (let x = 0; x < SIDE; x++) {
    grass[x] = [];
    for (let y = 0; y < SIDE; y++) grass[x][y] = { height: random() };
  }
}

function draw() {
  for (let day = 0; day < 8; day++) {
    while (animals.length < 2500) animals.push(newborn());
    const blocks = {};
    const blockOf = animal => floor(animal.x / 5) * 100 + floor(animal.y / 5);
    for (const animal of animals) (blocks[blockOf(animal)] ??= []).push(animal);
    for (const animal of animals) animal.live(blocks[blockOf(animal)]);
    animals = animals.filter(animal => animal.alive);
    for (const patch of grass.flat()) patch.height = min(1, patch.height + 0.02);
  }
  background(70, 120, 60);
  for (const animal of animals) {
    fill(animal instanceof Fox ? '#d9480f' : '#f1f3f5');
    rect(animal.x * 5, animal.y * 5, 3, 3);
  }
}
