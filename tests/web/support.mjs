// Exports pages with the binary that SKETCH names, and opens them from disk in Chromium, with no network.
import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

/** Only a failing test waits this long. */
const GIVE_UP_MS = 30_000;

export const launch = () => chromium.launch({
  executablePath: execSync('command -v chromium').toString().trim(),
  args: ['--disable-gpu', '--disable-background-networking'],
});

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'sketch-web-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

export function folderWith(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, 'test-'));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/** `line` is the arguments, as an array or with spaces between them. */
export function sketch(folder, line, status = 0) {
  const env = { ...process.env, XDG_STATE_HOME: scratch };
  const run = spawnSync(process.env.SKETCH, Array.isArray(line) ? line : line.split(' '), { cwd: folder, encoding: 'utf8', env });
  assert.equal(run.status, status, `sketch ${line}\n${run.stderr}`);
  return run;
}

export async function until(look, what = look) {
  for (const began = Date.now(); Date.now() - began < GIVE_UP_MS; await sleep(20)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`It never came: ${what}`);
}

export const readPng = file => PNG.sync.read(fs.readFileSync(file));

/** An open page, with what it has printed and reported. Places are in the sketch's units. */
export class Visit {
  printed = [];
  reported = [];

  static async of(browser, folder, name, { query = '', ...options } = {}) {
    const visit = new Visit();
    visit.context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 720 }, ...options });
    const page = (visit.page = await visit.context.newPage());
    page.on('console', message => (message.type() === 'log' ? visit.printed : visit.reported).push(message.text()));
    page.on('pageerror', error => visit.reported.push(`Uncaught: ${error.message}`));
    await page.goto(pathToFileURL(path.join(folder, name)) + query);
    return visit;
  }

  async close() {
    await this.context.close();
    assert.deepEqual(this.reported.filter(line => line.startsWith('Uncaught')), []);
  }

  /** Waits for a line, and drops it with those before it. */
  async #next(lines, pattern) {
    await until(() => lines.some(line => pattern.test(line)), { toString: () => `${pattern} in ${lines.slice(-9)} ${this.reported.slice(-9)}` });
    return lines.splice(0, lines.findIndex(line => pattern.test(line)) + 1).at(-1);
  }

  nextPrinted = (pattern = /^/) => this.#next(this.printed, pattern);
  nextReported = pattern => this.#next(this.reported, pattern);

  async picture() {
    const address = await this.page.locator('#picture').evaluate(canvas => canvas.toDataURL());
    return PNG.sync.read(Buffer.from(address.split(',')[1], 'base64'));
  }

  /** The place on the page, for a canvas that is `width` units wide. */
  async place(x, y, width) {
    const box = await until(() => this.page.locator('#picture').boundingBox());
    return [box.x + (x * box.width) / width, box.y + (y * box.width) / width];
  }

  async untilColor(x, y, width, color) {
    const look = (canvas, place) => {
      const [left, top] = place.slice(0, 2).map(at => (at * canvas.width) / place[2]);
      return String(canvas.getContext('2d').getImageData(left, top, 1, 1).data.slice(0, 3));
    };
    await until(async () => (await this.page.locator('#picture').evaluate(look, [x, y, width])) === String(color), `${color} at ${x}, ${y}`);
  }

  async write(code) {
    await this.page.locator('.cm-content:visible').focus();
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.insertText(code);
  }

  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), cause()]);
    return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
  }
}
