// Each bundled sketch's page against `render`, and the site.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Visit, folderWith, launch, readPng, sketch, until } from './support.mjs';

const FRAMES = 30;
/** WebAssembly has no fused multiply-add, so an edge can round the other way, and again in each frame of a trail. */
const ROUNDING = 4;
const MOST_DIFFERING = 1e-4;

const browser = await launch();
after(() => browser.close());

for (const name of sketch(folderWith(), 'list').stdout.match(/^\S+/gm)) {
  test(`the page of ${name} draws what render draws`, async () => {
    const folder = folderWith();
    const printed = sketch(folder, `render ${name} -o a.png --seed 7 --frames ${FRAMES}`).stdout;
    sketch(folder, `render ${name} -o a.html --seed 7 --frames ${FRAMES}`);
    assert.ok(fs.statSync(path.join(folder, 'a.html')).size < 5e6);
    const expected = readPng(path.join(folder, 'a.png'));
    // The canvas is as wide as the page, and so is shown at its own size.
    const visit = await Visit.of(browser, folder, 'a.html', { viewport: { width: expected.width, height: expected.height + 600 } });
    let share;
    await until(async () => {
      const { width, height, data } = await visit.picture();
      if (width !== expected.width || height !== expected.height) return false;
      share = data.reduce((count, level, at) => count + (Math.abs(level - expected.data[at]) > ROUNDING), 0) / data.length;
      return share <= MOST_DIFFERING;
    }, { toString: () => `${share} of the levels differ. ${visit.reported}` });
    await visit.close();
    assert.deepEqual([visit.printed.map(line => `${line}\n`).join(''), visit.reported], [printed, []]);
  });
}

test('the site has no broken link, and its examples run from one runtime', async () => {
  const folder = folderWith({ 'mine/notes.txt': 'kept' });
  assert.match(sketch(folder, 'site -o mine', 1).stderr, /other files/);
  sketch(folder, 'site -o site');
  const files = fs.readdirSync(path.join(folder, 'site'), { recursive: true });
  assert.equal(new Set(files.map(name => name.toLowerCase())).size, files.length);
  for (const name of files.filter(name => name.endsWith('.html'))) {
    const html = fs.readFileSync(path.join(folder, 'site', name), 'utf8');
    assert.ok(html.length < 200_000, name);
    for (const [, link] of html.matchAll(/(?:href|src)="([^"#:]+)["#]/g)) {
      assert.ok(fs.existsSync(path.join(folder, 'site', path.dirname(name), link)), `${link} in ${name}`);
    }
  }
  const visit = await Visit.of(browser, folder, 'site/index.html');
  await visit.page.click('a[href="gallery/pendulum.html"]');
  await visit.untilColor(5, 355, 640, [246, 242, 233]);
  await visit.page.click('header a');
  await visit.page.click('text=Reference');
  await visit.page.click('a:text-is("loadImage")');
  await visit.page.click('a[href="../examples/loadimage.html"]');
  await visit.write('fn setup() { print(loadImage("sample.png").width); }');
  assert.equal(await visit.nextPrinted(), '60');
  await visit.close();
});
