// Writes assets/page/vendor/, so that building `sketch` needs no Node.js. Usage: npm install && npm run build
import fs from 'node:fs';
import { buildSync } from 'esbuild';

/** They go inside the code, since every page is a copy of it. */
function licences(files) {
  const folders = new Set(files.flatMap(file => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const holders = new Map();
  for (const folder of [...folders].sort()) {
    const { name, version } = JSON.parse(fs.readFileSync(`${folder}/package.json`));
    const licence = fs.readFileSync(`${folder}/LICENSE`, 'utf8').replaceAll('\r', '').trim();
    holders.set(licence, [...(holders.get(licence) ?? []), `${name} ${version}`]);
  }
  return [...holders].map(([licence, names]) => `${names.join(', ')}\n\n${licence}`).join('\n\n');
}

for (const [file, globalName] of [['codemirror.js', 'libraries'], ['fzstd.js', 'fzstd']]) {
  const { outputFiles, metafile } = buildSync({ entryPoints: [file], globalName, bundle: true, minify: true, write: false, metafile: true });
  const notice = `/* Made by tools/page-libraries.\n\n${licences(Object.keys(metafile.inputs))}\n*/\n`;
  fs.writeFileSync(`../../assets/page/vendor/${file}`, notice + outputFiles[0].text);
}
