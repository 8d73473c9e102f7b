// Copies runs of numbers into, out of and within `pixels`.

function setup() {
  createCanvas(4, 4);
  pixelDensity(1);
  background(10);
  loadPixels();
  pixels.set([1.5, 2.5, 300, 255], 4);
  updatePixels();
  print(get(1, 0).join());

  const saved = pixels.slice();
  pixels.fill(7);
  saved.set([-3], 1.9);
  pixels.set(saved);
  pixels.set([], pixels.length);
  print(pixels[0], pixels[1], pixels[6]);

  const picture = createImage(4, 4);
  picture.loadPixels();
  picture.pixels.set(pixels);
  picture.pixels.set(pixels.subarray(4, 8), 60);
  picture.updatePixels();
  print(picture.get(1, 0).join(), picture.get(3, 3).join());

  pixels.copyWithin(16, 0);
  pixels.copyWithin(0, -44, -40);
  pixels.set(pixels.subarray(0, 8), 4);
  updatePixels();
  print([0, 1, 2].map(x => get(x, 0).join()).join(" "), get(1, 1).join());

  const heights = new Float32Array(4);
  heights.set([1, 2, 3, 4]);
  heights.set(heights.subarray(0, 3), 1);
  pixels.set(heights);
  print(heights.join(), pixels[3]);
}
