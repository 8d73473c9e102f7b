// A ray marcher: two balls melt into each other over a chequered floor.
const RES = 4;
let time = 0;

function setup() {
  createCanvas(480, 320);
  noStroke();
}

function smoothMin(a, b, k) {
  const h = constrain(0.5 + (0.5 * (b - a)) / k, 0, 1);
  return lerp(b, a, h) - k * h * (1 - h);
}

function ball(p, x, y, z, radius) {
  return Math.sqrt((p.x - x) ** 2 + (p.y - y) ** 2 + (p.z - z) ** 2) - radius;
}

function scene(p) {
  const blob = smoothMin(ball(p, Math.sin(time) * 1.2, 0, 4, 0.8), ball(p, -0.4, Math.cos(time) * 0.4, 4.2, 0.7), 0.5);
  return Math.min(blob, p.y + 1);
}

function normalAt(p) {
  const e = 0.01;
  const d = scene(p);
  return createVector(
    scene({ x: p.x + e, y: p.y, z: p.z }) - d,
    scene({ x: p.x, y: p.y + e, z: p.z }) - d,
    scene({ x: p.x, y: p.y, z: p.z + e }) - d
  ).normalize();
}

function march(direction) {
  let travelled = 0;
  for (let i = 0; i < 48 && travelled < 14; i++) {
    const p = { x: direction.x * travelled, y: direction.y * travelled, z: direction.z * travelled };
    const d = scene(p);
    if (d < 0.01) return p;
    travelled += d;
  }
  return null;
}

function draw() {
  time += 0.05;
  background(150, 190, 230);
  const sun = createVector(-0.5, 0.8, -0.6).normalize();
  for (let y = 0; y < height; y += RES) {
    for (let x = 0; x < width; x += RES) {
      const hit = march(createVector((x - width / 2) / height, (height / 2 - y) / height, 1).normalize());
      if (!hit) continue;
      const light = 0.2 + 0.8 * max(0, normalAt(hit).dot(sun));
      if (hit.y < -0.98) fill(((floor(hit.x) + floor(hit.z)) % 2 === 0 ? 240 : 90) * light);
      else fill(255 * light, 110 * light, 70 * light);
      rect(x, y, RES, RES);
    }
  }
}
