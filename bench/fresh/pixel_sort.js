// Glitch art: in each column of a landscape, the runs of bright pixels are sorted by brightness.
let picture;

function setup() {
  createCanvas(360, 270);
  pixelDensity(1);
  picture = createImage(width, height);
  picture.loadPixels();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const index = 4 * (x + y * width);
      picture.pixels[index] = 320 * noise(x * 0.012, y * 0.03);
      picture.pixels[index + 1] = 240 * noise(x * 0.02 + 40, y * 0.05);
      picture.pixels[index + 2] = map(y, 0, height, 230, 60);
      picture.pixels[index + 3] = 255;
    }
  }
  picture.updatePixels();
}

function writeRun(run, x, end) {
  run.sort((a, b) => a.light - b.light);
  run.forEach((pixel, i) => {
    const index = 4 * (x + (end - run.length + i) * width);
    pixels[index] = pixel.r;
    pixels[index + 1] = pixel.g;
    pixels[index + 2] = pixel.b;
  });
}

function draw() {
  image(picture, 0, 0);
  const threshold = 115 + 12 * sin(frameCount * 0.2);
  loadPixels();
  for (let x = 0; x < width; x++) {
    let run = [];
    for (let y = 0; y < height; y++) {
      const index = 4 * (x + y * width);
      const r = pixels[index];
      const g = pixels[index + 1];
      const b = pixels[index + 2];
      const light = 0.299 * r + 0.587 * g + 0.114 * b;
      if (light > threshold) {
        run.push({ r, g, b, light });
      } else if (run.length > 0) {
        writeRun(run, x, y);
        run = [];
      }
    }
    writeRun(run, x, height);
  }
  updatePixels();
}
