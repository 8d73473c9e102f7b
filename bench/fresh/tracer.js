// A ray tracer for a few mirrored spheres, written with small vector objects and recursion.
const vec = (x, y, z) => ({ x, y, z });
const plus = (a, b) => vec(a.x + b.x, a.y + b.y, a.z + b.z);
const minus = (a, b) => vec(a.x - b.x, a.y - b.y, a.z - b.z);
const times = (a, k) => vec(a.x * k, a.y * k, a.z * k);
const inner = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
const unit = a => times(a, 1 / Math.sqrt(inner(a, a)));
const LIGHT = unit(vec(-1, -2, -1));
let balls = [];

function nearestHit(origin, direction) {
  let hit = null;
  for (const ball of balls) {
    const offset = minus(origin, ball.centre);
    const b = inner(offset, direction);
    const root = b * b - inner(offset, offset) + ball.radius ** 2;
    if (root < 0) continue;
    const distance = -b - Math.sqrt(root);
    if (distance > 0.001 && (!hit || distance < hit.distance)) hit = { ball, distance };
  }
  return hit;
}

function trace(origin, direction, bounces) {
  const hit = nearestHit(origin, direction);
  if (!hit) return vec(90, 130 - direction.y * 80, 220);
  const place = plus(origin, times(direction, hit.distance));
  const normal = unit(minus(place, hit.ball.centre));
  const lit = nearestHit(place, LIGHT) ? 0.15 : 0.15 + Math.max(0, inner(normal, LIGHT));
  const own = times(hit.ball.tint, lit);
  if (bounces === 0) return own;
  const mirrored = minus(direction, times(normal, 2 * inner(direction, normal)));
  return plus(times(own, 0.7), times(trace(place, mirrored, bounces - 1), 0.3));
}

function setup() {
  createCanvas(280, 200);
  pixelDensity(1);
}

function draw() {
  balls = [{ centre: vec(0, 101, 5), radius: 100, tint: vec(200, 200, 190) }];
  for (let i = 0; i < 5; i++) {
    const angle = frameCount * 0.03 + i * 1.256;
    balls.push({ centre: vec(1.8 * cos(angle), 0.3, 5 + 1.8 * sin(angle)), radius: 0.7, tint: vec(250 - i * 50, 80, 50 + i * 50) });
  }
  loadPixels();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const shade = trace(vec(0, -0.5, 0), unit(vec(x - width / 2, y - height / 2, 230)), 2);
      const at = 4 * (x + y * width);
      [pixels[at], pixels[at + 1], pixels[at + 2], pixels[at + 3]] = [shade.x, shade.y, shade.z, 255];
    }
  }
  updatePixels();
}
