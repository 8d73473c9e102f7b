// A scene of orbiting discs, reduced to a few colours by Floyd-Steinberg error diffusion.
const PALETTE = [[20, 12, 28], [208, 70, 72], [89, 125, 206], [218, 212, 94], [222, 238, 214]];

function setup() {
  createCanvas(480, 360);
  pixelDensity(1);
  noStroke();
}

function drawScene() {
  for (let y = 0; y < height; y += 6) {
    fill(lerpColor(color(20, 20, 90), color(250, 170, 110), y / height));
    rect(0, y, width, 6);
  }
  for (let i = 0; i < 7; i++) {
    const angle = frameCount * 0.03 + (i * TWO_PI) / 7;
    for (let size = 110; size > 0; size -= 10) {
      fill(255 - size * 1.5, 40 + i * 30, 250 - i * 30);
      circle(width / 2 + cos(angle) * 150, height / 2 + sin(angle) * 100, size);
    }
  }
}

function closest(r, g, b) {
  let best = PALETTE[0];
  let record = Infinity;
  for (const entry of PALETTE) {
    const d = sq(r - entry[0]) + sq(g - entry[1]) + sq(b - entry[2]);
    if (d < record) {
      record = d;
      best = entry;
    }
  }
  return best;
}

function addError(x, y, error, share) {
  if (x < 0 || x >= width || y >= height) return;
  const index = 4 * (x + y * width);
  for (let c = 0; c < 3; c++) pixels[index + c] += error[c] * share;
}

function draw() {
  drawScene();
  loadPixels();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const index = 4 * (x + y * width);
      const r = pixels[index];
      const g = pixels[index + 1];
      const b = pixels[index + 2];
      const [newR, newG, newB] = closest(r, g, b);
      pixels[index] = newR;
      pixels[index + 1] = newG;
      pixels[index + 2] = newB;
      const error = [r - newR, g - newG, b - newB];
      addError(x + 1, y, error, 7 / 16);
      addError(x - 1, y + 1, error, 3 / 16);
      addError(x, y + 1, error, 5 / 16);
      addError(x + 1, y + 1, error, 1 / 16);
    }
  }
  updatePixels();
}
