// Opens a p5.js sketch (a .js file, or a folder with an index.html) in a page of Chromium, and times it.
import fs from 'node:fs';
import path from 'node:path';
import { takeOverTime, wrapSetup } from './browser.mjs';

const LIBRARIES = { p5: 'p5/lib/p5.min.js', p5v1: 'p5v1/lib/p5.min.js', q5: 'q5/q5.min.js' };
const ORIGIN = 'http://localhost';

/** The sketch's folder and its own scripts, in load order. */
function locate(target) {
  if (!fs.statSync(target).isDirectory()) return [path.dirname(target), [path.basename(target)]];
  const html = fs.readFileSync(path.join(target, 'index.html'), 'utf8').replace(/<!--[^]*?-->/g, '');
  const sources = [...html.matchAll(/<script[^>]*src=["']([^"']+)/g)].map(match => match[1]);
  return [target, sources.filter(source => !/^(https?:)?\/\/|p5(\.\w+)*\.js$/.test(source))];
}

/** Loads the sketch into a new page, and waits for the end of its setup. */
export async function load(page, sketch, { lib, seed }) {
  const [folder, scripts] = locate(sketch);
  const html = `<meta charset="utf-8"><body style="margin:0"><script>(${takeOverTime})()</script>
    <script src="/@library"></script>${scripts.map(name => `<script src="/${name}"></script>`).join('')}
    <script>(${wrapSetup})(${Number(seed)})</script>`;
  // Every request is answered from disk; none leaves the browser.
  await page.route('**', route => {
    const url = new URL(route.request().url());
    if (url.origin !== ORIGIN) return route.abort();
    if (url.pathname === '/') return route.fulfill({ contentType: 'text/html', body: html });
    const file = url.pathname === '/@library'
      ? new URL(`node_modules/${LIBRARIES[lib]}`, import.meta.url).pathname
      : path.join(folder, decodeURIComponent(url.pathname));
    return fs.existsSync(file) ? route.fulfill({ path: file }) : route.abort();
  });
  await page.goto(`${ORIGIN}/`);
  await page.waitForFunction('window.setupFinished', null, { polling: 20, timeout: 20000 });
}

/** Runs a frame, and gives its milliseconds. */
export const advance = (page, frame) => page.evaluate(frame => advanceToFrame(frame), frame);

/** In the page: whether the canvas is all one colour. */
function isBlank() {
  const { width, height } = drawingContext.canvas;
  const pixels = new Uint32Array(drawingContext.getImageData(0, 0, width, height).data.buffer);
  return pixels.every(pixel => pixel === pixels[0]);
}

/** The median of the second half of `times`, and whether the page shows nothing. */
export async function summary(page, times) {
  const warm = times.slice(times.length >> 1).sort((a, b) => a - b);
  return { frame_ms: Number(warm[warm.length >> 1].toFixed(2)), blank: await page.evaluate(isBlank) };
}
