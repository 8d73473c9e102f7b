// Compares two PNGs, forgiving differences of anti-aliasing alone.
import fs from 'node:fs';
import { PNG } from 'pngjs';

const VISIBLE = 40; // A difference in one channel, out of 255, after smoothing.
const ALLOWED = 0.02; // The share of the drawn pixels that may differ visibly.

/** The picture over white, each pixel averaged with its eight neighbours. */
function smoothed({ width, height, data }) {
  const pixels = [];
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const sum = [0, 0, 0];
      for (let k = 0; k < 9; k++) {
        const at = 4 * ((y + Math.floor(k / 3) - 1) * width + x + (k % 3) - 1);
        for (let c = 0; c < 3; c++) sum[c] += 255 + ((data[at + c] - 255) * data[at + 3]) / 255;
      }
      pixels.push(sum.map(total => Math.round(total / 9)));
    }
  }
  return pixels;
}

function commonest(pixels) {
  const counts = new Map();
  for (const pixel of pixels) counts.set(String(pixel), (counts.get(String(pixel)) ?? 0) + 1);
  return [...counts].reduce((a, b) => (b[1] > a[1] ? b : a))[0].split(',').map(Number);
}

const differ = (a, b) => a.some((channel, c) => Math.abs(channel - b[c]) > VISIBLE);

/** `isBlank` says that the expected picture is one colour, in which case `isSame` asks the same of the other. */
export function likeness(expectedFile, actualFile) {
  const images = [expectedFile, actualFile].map(file => PNG.sync.read(fs.readFileSync(file)));
  const sizes = images.map(({ width, height }) => `${width}x${height}`);
  if (sizes[0] !== sizes[1]) return { isSame: false, remark: `sizes differ: ${sizes.join(' and ')}` };
  const [expected, actual] = images.map(smoothed);
  const wrong = expected.filter((pixel, i) => differ(pixel, actual[i])).length;
  const background = expected.length && commonest(expected);
  const drawn = expected.filter(pixel => differ(pixel, background)).length;
  if (drawn === 0) return { isSame: wrong === 0, isBlank: true, remark: 'the expected picture is blank' };
  const share = wrong / drawn;
  return { isSame: share <= ALLOWED, remark: `${(100 * share).toFixed(2)}% of ${drawn} drawn pixels differ` };
}
