// An editable page, worked as a student would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Visit, folderWith, launch, sketch, until } from './support.mjs';

const browser = await launch();
after(() => browser.close());

/** It counts clicks, and shows the count as red. */
const counter = (body = '') => `let clicks = 0;
let green = 10;
fn mousePressed() { clicks += 1; }
fn draw() {
    background(clicks, green, 0); ${body}
}
`;

async function visitOf(files) {
  const folder = folderWith(files);
  sketch(folder, 'render a -o a.html --editable');
  return Object.assign(await Visit.of(browser, folder, 'a.html'), { folder });
}

async function clickedOnce() {
  const visit = await visitOf({ 'a.rhai': counter() });
  await visit.untilColor(5, 5, 100, [0, 10, 0]);
  await visit.page.mouse.click(...await visit.place(50, 50, 100));
  await visit.untilColor(5, 5, 100, [1, 10, 0]);
  return visit;
}

test('the code is edited, broken and repaired, and the state lasts', async () => {
  const visit = await clickedOnce();
  await visit.write(counter('background(clicks, 0, 200);'));
  await visit.untilColor(5, 5, 100, [1, 0, 200]);

  const broken = counter('print("😀"); cricle(1, 2, 3);');
  await visit.write(broken);
  fs.writeFileSync(path.join(visit.folder, 'a.rhai'), broken);
  const desktops = sketch(visit.folder, 'check a', 1).stderr.trim();
  const lines = text => text.split('\n').filter(line => !line.startsWith('  in '));
  const shown = await visit.nextReported(/error/);
  assert.deepEqual(lines(shown.replace(/ The edit was taken back.*/, '')), lines(desktops));
  assert.equal(await visit.page.textContent('.cm-lintRange-error'), 'cricle');
  await visit.page.mouse.click(...await visit.place(50, 50, 100));
  await visit.untilColor(5, 5, 100, [2, 0, 200]);

  await visit.write(counter());
  await visit.untilColor(5, 5, 100, [2, 10, 0]);
  await until(async () => (await visit.page.locator('.cm-lintRange-error').count()) === 0);
  await visit.close();
});

test('an endless loop leaves the tab alive, and an edit mends it with the state kept', async () => {
  const visit = await clickedOnce();
  await visit.write(counter('while true { }'));
  await visit.page.waitForSelector('#notice:has-text("still running at a.rhai:5")');
  await visit.write(counter('background(clicks, 0, 99);'));
  await visit.untilColor(5, 5, 100, [1, 0, 99]);
  await visit.page.waitForSelector('#notice', { state: 'hidden' });
  await visit.close();
});

test('a built-in that never ends is mended by a restart', async () => {
  const visit = await clickedOnce();
  await visit.write(counter('print("in"); RegExp("(a|a)*b").test("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa");'));
  await visit.nextPrinted(/in/);
  await visit.write(counter('background(clicks, 0, 99);'));
  await visit.nextReported(/Restarted/);
  await visit.untilColor(5, 5, 100, [0, 0, 99]);
  await visit.close();
});

test('the sketch is paused and rewound', async () => {
  const visit = await visitOf({ 'a.rhai': 'fn draw() { background(frameCount % 200, 1, 0); print(frameCount); }' });
  await visit.nextPrinted(/^20$/);
  await visit.page.keyboard.press('F5');
  const red = async () => (await visit.picture()).data[0];
  let paused;
  await until(async () => paused === (paused = await visit.page.waitForTimeout(300).then(red)));
  for (const key of ['F6', 'Control+b', 'Meta+b']) await visit.page.keyboard.press(key);
  await visit.untilColor(5, 5, 100, [(paused + 197) % 200, 1, 0]);
  await visit.close();
});

test('the inspector changes a value, and Ctrl+S writes it in the editor', async () => {
  const visit = await visitOf({ 'a.rhai': 'let green = 10;\nfn draw() { background(0, green, 0); }\n' });
  await visit.untilColor(5, 5, 100, [0, 10, 0]);
  await visit.page.keyboard.press('F2');
  await until(async () => (await visit.place(100, 0, 100))[0] <= 1280 - 320);
  await visit.page.waitForTimeout(300);
  await visit.page.mouse.click(1215, 74);
  await until(() => visit.page.evaluate(() => document.activeElement.id === 'typing'));
  await visit.page.keyboard.type('77\n');
  await visit.untilColor(5, 5, 100, [0, 77, 0]);
  await visit.page.keyboard.press('Control+s');
  await visit.page.waitForSelector('.cm-line:has-text("let green = 77;")');
  await visit.close();
});

test('work survives a refresh and a new version of the page, and can be downloaded', async () => {
  const [visit, mine] = [await clickedOnce(), counter('background(0, 0, 7); // é')];
  await visit.write(mine);
  await visit.page.reload();
  await visit.untilColor(5, 5, 100, [0, 0, 7]);
  const saved = await visit.download(() => visit.page.click('#download'));
  assert.deepEqual([saved.name, String(saved.bytes)], ['a.rhai', mine]);

  sketch(visit.folder, 'render a -o a.html --editable --set green=30');
  await visit.page.reload();
  await visit.untilColor(5, 5, 100, [0, 30, 0]);
  assert.equal(String((await visit.download(() => visit.page.click('#earlier'))).bytes), mine);
  await visit.close();
});

test('a broken exercise in two files is handed out, mended and downloaded whole', async () => {
  const visit = await visitOf({ 'a.rhai': 'import "paint"; fn draw() { paint(); }', 'paint.rhai': 'fn paint( {' });
  await visit.nextReported(/^paint.rhai:1:/);
  await visit.page.click('button.has-error');
  await visit.write('fn paint() { background(0, 50, 0); }');
  await visit.untilColor(5, 5, 100, [0, 50, 0]);
  const saved = await visit.download(() => visit.page.click('#download'));
  assert.equal(saved.name, 'a.zip');
  assert.match(saved.bytes.toString('latin1'), /a\/a\.rhai[^]*a\/paint\.rhai/);
  await visit.close();
});

test('names are completed and explained', async () => {
  const visit = await clickedOnce();
  await visit.write('');
  await visit.page.keyboard.type('createCanv');
  await visit.page.waitForSelector('.cm-completionLabel:has-text("createCanvas")');
  await visit.page.waitForTimeout(200);
  await visit.page.keyboard.press('ArrowDown');
  await visit.page.waitForSelector('.help:has-text("createCanvas(")');
  await visit.page.keyboard.press('Enter');
  assert.equal(await visit.page.textContent('.cm-line'), 'createCanvas');
  await visit.close();
});
