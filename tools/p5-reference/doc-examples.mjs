// Measures `sketch import` on the examples in the doc comments of p5.js 1.11 and 2.4.
//
//     node doc-examples.mjs record FOLDER           extracts them, and keeps what p5.js draws and prints
//     node doc-examples.mjs compare FOLDER SKETCH   imports and renders each with the program SKETCH
//
// The examples are p5's own, so FOLDER belongs outside this project. `--only 1.11` takes one version.
// A copy of this script outside the project needs `--fonts` with the folder of the bundled fonts.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { launch, takeOverTime, wrapSetup } from './browser.mjs';
import { likeness } from './likeness.mjs';

const PACKAGES = { '1.11': 'p5v1', '2.4': 'p5' };
const [SEED, FRAMES] = [7, 3];
const OUT_OF_SCOPE = new RegExp([
  /WEBGL|WEBGPU|Shader|p5\.Geometry/,
  /\b(load(?!Pixels)[A-Z]\w*|save\w*|http\w+|fetch|createWriter)\(/,
  /\b(create(?!Canvas|Vector|Graphics|Image\b|\w+Dict|\w+Gradient|Matrix)\w+|select|selectAll|getURL\w*|\w+Item|clearStorage)\(/,
  /\b(document|window)\./,
].map(pattern => pattern.source).join('|'));

const library = (version, file) => new URL(`node_modules/${PACKAGES[version]}/lib/${file}`, import.meta.url).pathname;

function examples(version) {
  const found = new Set();
  for (const [comment] of fs.readFileSync(library(version, 'p5.js'), 'utf8').matchAll(/\/\*\*[^]*?\*\//g)) {
    const text = comment.slice(3, -2).replace(/^[ \t]*\* ?/gm, '');
    for (const part of text.split(/^\s*(?=@\w)/m).filter(part => part.startsWith('@example'))) {
      const blocks = [...part.matchAll(/<code>([^]*?)<\/code>/g)].map(match => match[1]);
      for (const code of blocks.length ? blocks : [part.slice('@example'.length)]) found.add(code.trim());
    }
  }
  // The reference runs a bare snippet inside `setup`.
  const whole = code => /function (setup|draw)\b|new p5\(/.test(code)
    ? `${code}\n`
    : `function setup() {\ncreateCanvas(100, 100);\nbackground(200);\n${code}\n}\n`;
  return [...found].filter(code => code && !OUT_OF_SCOPE.test(code) && !code.includes('new p5(')).map(whole);
}

/** In the page: runs one example in a new global instance, and leaves the page ready for the next. */
async function runExample({ code, frames, seed }) {
  const hooks = [...code.matchAll(/^(?:async )?function (preload|setup|draw)\b/gm)].map(match => match[1]);
  const printed = [];
  console.log = (...values) => printed.push(values.map(String).join(' '));
  window.setupFinished = window.hasFailed = false;
  Object.assign(window, new Function(`${code}\nreturn { ${hooks} };`)());
  wrapSetup(seed);
  const instance = new p5();
  for (let wait = 0; wait < 400 && !setupFinished && !hasFailed; wait++) await new Promise(go => setTimeout(go, 5));
  if (!setupFinished) throw new Error('setup did not finish');
  await advanceToFrame(frames);
  if (hasFailed) throw new Error('draw failed');
  const picture = drawingContext.canvas.toDataURL().split(',')[1];
  await instance.remove();
  window.preload = window.setup = window.draw = undefined;
  return { picture, printed };
}

/** Settings that give Chromium the fonts that `sketch` has built in. */
function liberationFonts(file) {
  const aliases = Object.entries({ 'sans-serif': 'Sans', sans: 'Sans', serif: 'Serif', monospace: 'Mono' }).map(([name, cut]) =>
    `<alias binding="same"><family>${name}</family><prefer><family>Liberation ${cut}</family></prefer></alias>`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `<fontconfig><dir>${path.resolve(fonts)}</dir>${aliases.join('')}<include>/etc/fonts/fonts.conf</include></fontconfig>`);
  return { ...process.env, FONTCONFIG_FILE: path.resolve(file) };
}

async function record(version, folder) {
  const browser = await launch(liberationFonts(`${folder}.fonts.conf`));
  const open = async () => {
    const page = await browser.newPage();
    await page.route('**', route => route.abort());
    await page.addScriptTag({ content: `(${takeOverTime})(); ${wrapSetup}
      onerror = onunhandledrejection = () => { hasFailed = true; };` });
    await page.addScriptTag({ path: library(version, 'p5.min.js') });
    return page;
  };
  let page = await open();
  for (const [index, code] of examples(version).entries()) {
    try {
      const { picture, printed } = await page.evaluate(runExample, { code, frames: FRAMES, seed: SEED });
      const own = path.join(folder, String(index).padStart(3, '0'));
      fs.mkdirSync(own, { recursive: true });
      fs.writeFileSync(path.join(own, 'sketch.js'), code);
      fs.writeFileSync(path.join(own, 'p5.png'), Buffer.from(picture, 'base64'));
      fs.writeFileSync(path.join(own, 'p5.txt'), printed.map(line => `${line}\n`).join(''));
    } catch (error) {
      console.log(`${version} ${index} is left out: ${error.message.split('\n')[0]}`);
      await page.close();
      page = await open();
    }
  }
  await browser.close();
}

/** The outcome for one example, and a remark on it. */
function judge(version, own, program) {
  const run = (...args) => spawnSync(program, args, { cwd: own, encoding: 'utf8', timeout: 60000 });
  const firstError = ({ stderr }) => /error: .*/.exec(stderr)?.[0] ?? stderr.split('\n')[0];
  fs.rmSync(path.join(own, 'out'), { recursive: true, force: true });
  const imported = run('import', 'sketch.js', '--p5', version, '-o', 'out');
  if (imported.status !== 0) return ['reported', firstError(imported)];
  const rendered = run('render', 'out', '--seed', SEED, '--frames', FRAMES, '-o', 'ours.png');
  fs.writeFileSync(path.join(own, 'ours.txt'), rendered.stdout);
  if (rendered.status !== 0) return ['stops', firstError(rendered)];
  const { isSame, remark } = likeness(path.join(own, 'p5.png'), path.join(own, 'ours.png'));
  const hasText = /\btext\(/.test(fs.readFileSync(path.join(own, 'sketch.js'), 'utf8'));
  return [isSame ? 'same' : hasText ? 'text differs' : 'differs', remark];
}

function compare(version, folder, program) {
  const results = fs.readdirSync(folder).map(name => [name, ...judge(version, path.join(folder, name), program)]);
  fs.writeFileSync(`${folder}.tsv`, results.map(row => `${row.join('\t')}\n`).join(''));
  console.log(`p5.js ${version}: ${results.length} examples, listed in ${folder}.tsv`);
  for (const outcome of ['same', 'text differs', 'reported', 'stops', 'differs']) {
    const count = results.filter(row => row[1] === outcome).length;
    console.log(`  ${outcome}: ${count} (${Math.round((100 * count) / results.length)}%)`);
  }
}

const { values: { only, fonts }, positionals: [command, folder, program] } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    fonts: { type: 'string', default: new URL('../../assets/fonts', import.meta.url).pathname },
  },
});
for (const version of only ? [only] : Object.keys(PACKAGES)) {
  if (command === 'record') await record(version, path.join(folder, version));
  else compare(version, path.join(folder, version), path.resolve(program));
}
