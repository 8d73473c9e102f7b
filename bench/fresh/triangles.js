// A Delaunay triangulation of wandering points, built afresh each frame by Bowyer and Watson's method.
let sites = [];

class Triangle {
  constructor(a, b, c) {
    this.corners = [a, b, c];
    const d = 2 * (a.x * (b.y - c.y) + b.x * (c.y - a.y) + c.x * (a.y - b.y));
    const [p, q, r] = this.corners.map(v => v.x * v.x + v.y * v.y);
    this.x = (p * (b.y - c.y) + q * (c.y - a.y) + r * (a.y - b.y)) / d;
    this.y = (p * (c.x - b.x) + q * (a.x - c.x) + r * (b.x - a.x)) / d;
    this.radius = dist(this.x, this.y, a.x, a.y);
  }

  get edges() {
    const [a, b, c] = this.corners;
    return [[a, b], [b, c], [c, a]];
  }

  surrounds(site) {
    return dist(site.x, site.y, this.x, this.y) < this.radius;
  }
}

function triangulate() {
  let mesh = [new Triangle({ x: -3000, y: -1000 }, { x: 3600, y: -1000 }, { x: 300, y: 4000 })];
  for (const site of sites) {
    const broken = mesh.filter(tri => tri.surrounds(site));
    const edges = broken.flatMap(tri => tri.edges);
    const rim = edges.filter(e => !edges.some(f => f !== e && f.includes(e[0]) && f.includes(e[1])));
    mesh = mesh.filter(tri => !broken.includes(tri));
    mesh.push(...rim.map(([a, b]) => new Triangle(a, b, site)));
  }
  return mesh;
}

function setup() {
  createCanvas(640, 480);
  for (let i = 0; i < 500; i++) sites.push({ x: random(width), y: random(height), heading: random(TWO_PI) });
}

function draw() {
  for (const site of sites) {
    site.x += cos(site.heading);
    site.y += sin(site.heading);
  }
  background(0);
  noStroke();
  for (const { corners: [a, b, c], radius } of triangulate()) {
    fill(radius * 6, 90, 200 - radius * 3);
    triangle(a.x, a.y, b.x, b.y, c.x, c.y);
  }
}
