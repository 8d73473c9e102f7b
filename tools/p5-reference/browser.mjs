// What it takes to run p5.js in Chromium one frame at a time.
import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';

export const launch = (env = process.env) => chromium.launch({
  env,
  executablePath: execSync('command -v chromium').toString().trim(),
  args: ['--disable-gpu', '--disable-background-networking'],
});

/** In the page: a clock and an animation loop that move only on `advanceToFrame`. */
export function takeOverTime() {
  const realNow = performance.now.bind(performance);
  const nextTask = () => new Promise(resolve => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  let clock = 0;
  let waiting = [];
  performance.now = () => clock;
  let requests = 0;
  window.requestAnimationFrame = callback => {
    waiting.push({ id: ++requests, callback });
    return requests;
  };
  window.cancelAnimationFrame = id => { waiting = waiting.filter(request => request.id !== id); };
  window.advanceToFrame = async frame => {
    const start = realNow();
    // A sketch at one frame a second needs 60 ticks; one without `draw` never gets there.
    for (let tick = 0; tick <= 60 && waiting.length && frameCount < frame; tick++) {
      clock += 1000 / 60;
      for (const { callback } of waiting.splice(0)) await callback(clock);
      await nextTask();
    }
    drawingContext.getImageData(0, 0, 1, 1); // Chromium rasterises lazily.
    return realNow() - start;
  };
}

/** In the page: seeds the generators before the sketch's own setup. */
export function wrapSetup(seed) {
  const own = window.setup;
  window.setup = async () => {
    randomSeed(seed);
    noiseSeed(seed);
    p5.Vector.random2D = () => p5.Vector.fromAngle(random(TWO_PI)); // p5's own ignores the seed.
    await own?.();
    setTimeout(() => { window.setupFinished = true; }, 50);
  };
}
