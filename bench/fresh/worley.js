// Worley noise: each pixel is shaded by its distance to the nearest two of some drifting points.
let sites = [];

function setup() {
  createCanvas(320, 240);
  pixelDensity(1);
  for (let i = 0; i < 14; i++) {
    sites.push({ pos: createVector(random(width), random(height)), vel: p5.Vector.random2D(), tone: random(80, 255) });
  }
}

function draw() {
  for (const site of sites) {
    site.pos.add(site.vel);
    if (site.pos.x < 0 || site.pos.x > width) site.vel.x *= -1;
    if (site.pos.y < 0 || site.pos.y > height) site.vel.y *= -1;
  }

  loadPixels();
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) {
      let first = Infinity;
      let second = Infinity;
      let owner = null;
      for (const site of sites) {
        const d = dist(x, y, site.pos.x, site.pos.y);
        if (d < first) {
          second = first;
          first = d;
          owner = site;
        } else if (d < second) {
          second = d;
        }
      }
      const edge = constrain((second - first) / 25, 0, 1);
      const index = (x + y * width) * 4;
      pixels[index] = owner.tone * edge;
      pixels[index + 1] = map(first, 0, 80, 220, 20) * edge;
      pixels[index + 2] = 60 + 150 * edge;
      pixels[index + 3] = 255;
    }
  }
  updatePixels();
}
