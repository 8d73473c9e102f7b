// Differential growth: a ring of nodes that pull on their neighbours, push on the rest, and split when stretched.
let ring = [];

class Knot {
  constructor(position) {
    this.position = position;
    this.velocity = p5.Vector.random2D();
  }

  separation(others) {
    const near = others.filter(other => other !== this && this.position.dist(other.position) < 18);
    return near
      .map(other => p5.Vector.sub(this.position, other.position).normalize())
      .reduce((sum, push) => sum.add(push), createVector(0, 0))
      .limit(0.6);
  }

  cohesion(before, after) {
    return p5.Vector.lerp(before.position, after.position, 0.5).sub(this.position).limit(0.5);
  }
}

function setup() {
  createCanvas(640, 640);
  for (let i = 0; i < 700; i++) {
    ring.push(new Knot(p5.Vector.fromAngle((i * TWO_PI) / 700, 220).add(320, 320)));
  }
}

function draw() {
  ring.forEach((knot, i) => {
    const pull = knot.cohesion(ring.at(i - 1), ring[(i + 1) % ring.length]);
    knot.velocity.add(knot.separation(ring)).add(pull).mult(0.6);
  });
  for (let i = ring.length - 1; i > 0; i--) {
    ring[i].position.add(ring[i].velocity);
    if (ring.length < 900 && ring[i].position.dist(ring[i - 1].position) > 5) {
      ring.splice(i, 0, new Knot(p5.Vector.lerp(ring[i].position, ring[i - 1].position, 0.5)));
    }
  }
  background(245);
  fill(230, 150, 120);
  beginShape();
  for (const { position } of ring) vertex(position.x, position.y);
  endShape(CLOSE);
}
