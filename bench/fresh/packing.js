// Circle packing: bubbles appear in the gaps and grow until they touch. The oldest burst to make room.
const MOST = 1200;
let bubbles = [];

class Bubble {
  constructor(x, y) {
    this.x = x;
    this.y = y;
    this.r = 1;
    this.growing = true;
    this.color = color(random(150, 255), map(y, 0, height, 60, 220), map(x, 0, width, 220, 80));
  }

  touchesEdge() {
    return this.x - this.r < 0 || this.x + this.r > width || this.y - this.r < 0 || this.y + this.r > height;
  }

  touches(other) {
    return other !== this && dist(this.x, this.y, other.x, other.y) < this.r + other.r + 1;
  }

  grow() {
    if (!this.growing) return;
    if (this.touchesEdge() || bubbles.some(other => this.touches(other))) this.growing = false;
    else this.r += 0.5;
  }

  show() {
    fill(this.color);
    circle(this.x, this.y, this.r * 2);
  }
}

function tryToAdd() {
  const bubble = new Bubble(random(width), random(height));
  for (const other of bubbles) {
    if (bubble.touches(other)) return;
  }
  bubbles.push(bubble);
}

function setup() {
  createCanvas(640, 480);
  noStroke();
  while (bubbles.length < MOST) tryToAdd();
}

function draw() {
  background(25);
  for (let attempt = 0; attempt < 60; attempt++) tryToAdd();
  if (bubbles.length > MOST) bubbles.splice(0, bubbles.length - MOST);
  for (const bubble of bubbles) {
    bubble.grow();
    bubble.show();
  }
}
