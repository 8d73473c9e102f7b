// A plain page, worked as a visitor would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Visit, folderWith, launch, readPng, sketch, until } from './support.mjs';

const BOB = [226, 92, 70];
const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const sample = fs.readFileSync(new URL('../pictures/sample.png', import.meta.url));

const browser = await launch();
after(() => browser.close());

function visitOf(code, flags = '', options = {}) {
  const folder = folderWith({ 'a.rhai': code });
  sketch(folder, `render a -o a.html ${flags}`.trim());
  return Visit.of(browser, folder, 'a.html', options);
}

/** Without gravity, the bob waits at (320, 20) + 260 (sin 45°, cos 45°). */
async function stillPendulum(options) {
  const folder = folderWith();
  sketch(folder, 'render pendulum -o a.html --set gravity=0');
  const visit = await Visit.of(browser, folder, 'a.html', options);
  await visit.untilColor(504, 204, 640, BOB);
  return visit;
}

test('the mouse drags the pendulum', async () => {
  const visit = await stillPendulum();
  await visit.page.mouse.move(...await visit.place(504, 204, 640));
  await visit.page.mouse.down();
  await visit.page.waitForTimeout(300);
  await visit.page.mouse.move(...await visit.place(136, 204, 640));
  await visit.untilColor(136, 204, 640, BOB);
  await visit.close();
});

test('on a phone the canvas fits, has every pixel of the screen, and follows a finger', async () => {
  const visit = await stillPendulum(PHONE);
  await until(async () => (await visit.picture()).width === 3 * 360);
  assert.equal(await visit.page.evaluate(() => document.documentElement.scrollWidth), 360);
  const session = await visit.context.newCDPSession(visit.page);
  const touch = (type, [x, y]) => session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
  await touch('touchStart', await visit.place(504, 204, 640));
  await visit.page.waitForTimeout(300);
  await touch('touchMove', await visit.place(136, 204, 640));
  await visit.untilColor(136, 204, 640, BOB);
  await visit.close();
});

test('clicks, the wheel and keys arrive as in the window', async () => {
  const visit = await visitOf(`fn setup() { createCanvas(640, 360); print("ready"); }
    fn mouseClicked() { print(mouseX, mouseY); }
    fn doubleClicked() { print("double"); }
    fn mouseWheel(event) { print(event.delta); }
    fn keyPressed() { print(key, keyCode); }
    fn keyReleased() { if key == "B" { print("up"); } }`);
  await visit.nextPrinted(/ready/);
  await visit.page.mouse.dblclick(...await visit.place(10, 20, 640));
  await visit.page.mouse.wheel(0, 100);
  await until(() => visit.printed.length === 4);
  for (const key of ['a', 'ArrowLeft', 'Shift+B']) await visit.page.keyboard.press(key);
  await until(() => visit.printed.length === 9);
  assert.deepEqual(visit.printed, ['10 20', '10 20', 'double', '100', 'a 65', 'ArrowLeft 37', 'Shift 16', 'B 66', 'up']);
  await visit.close();
});

test('a slider is moved, and a field is typed in', async () => {
  const visit = await visitOf(`let slider; let field;
    fn setup() { createCanvas(400, 100); slider = createSlider(0, 255, 0); field = createInput(""); }
    fn draw() { background(slider.value(), 9, 0); if field.value() != "" { print(field.value()); } }`, '', { viewport: { width: 600, height: 400 } });
  await visit.untilColor(5, 5, 400, [0, 9, 0]);
  await visit.page.mouse.move(40, 380);
  await visit.page.mouse.down();
  await visit.page.mouse.move(590, 380, { steps: 5 });
  await visit.page.mouse.up();
  await visit.untilColor(5, 5, 400, [255, 9, 0]);
  await visit.page.mouse.click(300, 380);
  await until(() => visit.page.evaluate(() => document.activeElement.id === 'typing'));
  await visit.page.keyboard.type('ab');
  await visit.page.keyboard.insertText('é');
  await visit.nextPrinted(/^abé$/);
  await visit.close();
});

test('each visit has a new seed, unless one is given', async () => {
  const folder = folderWith({ 'a.rhai': 'fn draw() { if frameCount == 3 { print(random(), millis()); } }' });
  const expected = sketch(folder, 'render a -o a.png --seed 8 --frames 3').stdout.trim();
  sketch(folder, 'render a -o a.html');
  const lines = [];
  for (const query of ['', '', '?seed=8']) {
    const visit = await Visit.of(browser, folder, 'a.html', { query });
    lines.push(await visit.nextPrinted());
    await visit.close();
  }
  assert.notEqual(lines[0].split(' ')[0], lines[1].split(' ')[0]);
  assert.equal(lines[2], expected);
});

test('a recording plays', async () => {
  const input = '{"frame": 2, "event": "mouseMoved", "x": 9, "y": 4}\n';
  const folder = folderWith({ 'a.rhai': 'fn mouseMoved() { print(frameCount, mouseX); }', 'in.jsonl': input });
  const expected = sketch(folder, 'render a -o a.png --input in.jsonl --frames 3').stdout.trim();
  sketch(folder, 'render a -o a.html --input in.jsonl');
  const visit = await Visit.of(browser, folder, 'a.html');
  assert.equal(await visit.nextPrinted(), expected);
  await visit.close();
});

test('what the sketch saves is a download, and the export saves nothing', async () => {
  const folder = folderWith({ 'a.rhai': `fn setup() { createCanvas(30, 20); saveStrings(["x"], "start.txt"); print(loadStrings("start.txt")[0]); }
    fn draw() { background(200, 0, 0); circle(frameCount % 30, 10, 4); }
    fn keyPressed() { if key == "g" { saveGif("loop", 6, #{ units: "frames" }); } else { save(if key == "p" { "a.png" } else { "a.svg" }); } }` });
  sketch(folder, 'render a -o a.html');
  assert.deepEqual(fs.readdirSync(folder), ['a.html', 'a.rhai']);
  const visit = await Visit.of(browser, folder, 'a.html');
  assert.equal((await visit.download(() => visit.nextPrinted(/^x$/))).name, 'start.txt');
  for (const [key, name, start] of [['p', 'a.png', /^.PNG/], ['s', 'a.svg', /<svg[^]*<circle/], ['g', 'loop.gif', /^GIF89a\x1e\0\x14\0/]]) {
    const saved = await visit.download(() => visit.page.keyboard.press(key));
    assert.equal(saved.name, name);
    assert.match(saved.bytes.toString('latin1'), start);
  }
  await visit.close();
});

test('text and file names stay text', async () => {
  const trap = '</script><!--<script>"&amp;\u2028';
  const name = '<img src=x onerror=alert(1)> "é"';
  const folder = folderWith({
    [`${name}.rhai`]: `fn setup() { print(${JSON.stringify(trap)}); print(loadStrings("<!--<script>.txt")[0]); }`,
    '<!--<script>.txt': '</script>',
  });
  for (const flags of [[], ['--editable']]) {
    sketch(folder, ['render', name, '-o', 'a.html', ...flags]);
    const visit = await Visit.of(browser, folder, 'a.html');
    assert.deepEqual([await visit.nextPrinted(), await visit.nextPrinted(), await visit.page.title()], [trap, '</script>', name]);
    assert.equal(await visit.page.locator('img[src=x]').count(), 0);
    await visit.close();
  }
});

test('pictures, data and fonts are drawn as render draws them', async () => {
  const folder = folderWith({
    'outside.png': sample, 'mine/data/1.png': sample, 'mine/data/rows.csv': 'a,b\r\n1,2\r\n',
    'mine/part.rhai': '\ufefffn words() { textFont("Courier New"); textStyle(BOLD); text("Wide", 5, 70); textFont("serif"); text("Times", 5, 90); }\r\n',
    'mine/sketch.rhai': `import "part"; fn setup() { createCanvas(200, 100); background(255); words();
      image(loadImage("data/" + 1 + ".png"), 0, 0); image(loadImage("../outside.png"), 100, 0); print(loadTable("data/rows.csv").getRowCount()); }`,
  });
  assert.match(sketch(folder, 'render mine -o a.html', 1).stderr, /outside the sketch's folder/);
  const { stderr } = sketch(folder, 'render mine -o a.html --embed outside.png');
  assert.match(stderr, /only known when the sketch runs[^]*It holds:\n  sketch.rhai\n  part.rhai\n  ..\/outside.png\n  data\/1.png\n  data\/rows.csv\n$/);
  const printed = sketch(folder, 'render mine -o a.png').stdout.trim();
  const visit = await Visit.of(browser, folder, 'a.html', { viewport: { width: 200, height: 100 } });
  assert.equal(await visit.nextPrinted(), printed);
  const expected = readPng(path.join(folder, 'a.png')).data;
  await until(async () => (await visit.picture()).data.every((level, at) => Math.abs(level - expected[at]) <= 1));
  await visit.close();
});

test('deep recursion ends in the usual error', async () => {
  for (const call of ['dive(n + 1)', '[n].map(|it| dive(it + 1))']) {
    const visit = await visitOf(`fn dive(n) { ${call} } fn draw() { if frameCount == 2 { dive(0); } }`);
    await visit.nextReported(/called each other too deeply/);
    await visit.close();
  }
});

test('a page that someone else wrote is not replaced', () => {
  const folder = folderWith({ 'index.html': '<p>mine</p>' });
  assert.match(sketch(folder, 'render pendulum -o index.html', 1).stderr, /not replaced/);
  assert.equal(fs.readFileSync(path.join(folder, 'index.html'), 'utf8'), '<p>mine</p>');
});

test('a slow frame is not cut short', async () => {
  const folder = folderWith({ 'a.rhai': 'fn draw() { if frameCount == 2 { let end = millis() + 1500; while millis() < end { } print("done"); } }' });
  sketch(folder, 'render a -o a.html');
  const visit = await Visit.of(browser, folder, 'a.html');
  assert.equal(await visit.nextPrinted(), 'done');
  await visit.close();
});
