// A scrolling spectrogram of a made-up signal, by the fast Fourier transform in typed arrays.
const N = 4096;
const re = new Float32Array(N);
const im = new Float32Array(N);
let column = 0;

function setup() {
  createCanvas(512, 256);
  background(0);
}

function transform() {
  for (let i = 1, j = 0; i < N; i++) {
    let bit = N >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j ^= bit;
    if (i < j) [re[i], re[j]] = [re[j], re[i]];
  }
  for (let size = 2; size <= N; size *= 2) {
    const half = size / 2;
    for (let k = 0; k < half; k++) {
      const c = Math.cos((-2 * Math.PI * k) / size);
      const s = Math.sin((-2 * Math.PI * k) / size);
      for (let a = k; a < N; a += size) {
        const b = a + half;
        const x = re[b] * c - im[b] * s;
        const y = re[b] * s + im[b] * c;
        re[b] = re[a] - x;
        im[b] = im[a] - y;
        re[a] += x;
        im[a] += y;
      }
    }
  }
}

function draw() {
  for (let n = 0; n < 12; n++) {
    const pitch = 0.2 + 0.15 * Math.sin(column * 0.02);
    for (let i = 0; i < N; i++) re[i] = Math.sign(Math.sin(i * pitch)) * Math.exp(-(((i - N / 2) / 900) ** 2));
    im.fill(0);
    transform();
    for (let y = 0; y < height; y++) {
      stroke(70 * Math.log10(1 + Math.hypot(re[y * 8], im[y * 8]) * 40));
      point(column % width, height - y);
    }
    column++;
  }
}
