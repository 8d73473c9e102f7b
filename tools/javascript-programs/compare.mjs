import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { generate } from "./generate.mjs";
import { BINARY, DIFFERENT, REPORTED, SAME, STOPPED, gist, judge } from "./judge.mjs";
import { runInNode } from "./node.mjs";
import { shrink } from "./shrink.mjs";

const USAGE = `Usage: compare [--from N] [--count N] [--keep DIR] [FILE.js...]
       compare --show SEED | --shrink SEED_OR_FILE | --answers`;
const AT_ONCE = 2;

function refuse(message) {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const text = { type: "string" };
  const options = { from: text, count: text, keep: text, show: text, shrink: text, answers: { type: "boolean" } };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

function wholeNumber(text) {
  return /^\d+$/.test(text) ? Number(text) : refuse(`"${text}" is not a whole number.`);
}

function sourceOf(seedOrFile) {
  if (/^\d+$/.test(seedOrFile)) return generate(Number(seedOrFile));
  return existsSync(seedOrFile) ? readFileSync(seedOrFile, "utf8") : refuse(`There is no file ${seedOrFile}.`);
}

function rewriteAnswers() {
  const folder = new URL("../../tests/imports/programs/", import.meta.url);
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".js"))) {
    const { printed, error } = runInNode(readFileSync(new URL(file, folder), "utf8"));
    if (error) refuse(`${file} stops in Node: ${error}`);
    writeFileSync(new URL(file.replace(/js$/, "txt"), folder), printed);
  }
}

async function judgeAll(names, keep) {
  if (keep) mkdirSync(keep, { recursive: true });
  const verdicts = [];
  const queue = names.entries();
  const work = async () => {
    for (const [index, name] of queue) {
      const source = sourceOf(name);
      const expected = runInNode(source);
      if (expected.error) console.error(`${name} stops in Node too: ${expected.error}`);
      const { outcome, message, rhai } = await judge(source, expected);
      verdicts[index] = { name, outcome, message };
      if (!keep || outcome === SAME) continue;
      for (const [extension, text] of Object.entries({ js: source, rhai, txt: expected.printed })) {
        writeFileSync(join(keep, `${basename(name, ".js")}.${extension}`), text);
      }
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return verdicts;
}

function printReport(verdicts) {
  const having = (outcome) => verdicts.filter((verdict) => verdict.outcome === outcome);
  for (const outcome of [REPORTED, STOPPED]) {
    const groups = new Map();
    for (const verdict of having(outcome)) {
      const key = gist(verdict.message);
      if (!groups.has(key)) groups.set(key, { ...verdict, count: 0 });
      groups.get(key).count++;
    }
    if (groups.size > 0) console.log(`\n${outcome}:`);
    for (const { count, message, name } of [...groups.values()].sort((a, b) => b.count - a.count)) {
      console.log(`${String(count).padStart(6)}  ${message}  [${name}]`);
    }
  }
  if (having(DIFFERENT).length > 0) console.log(`\n${DIFFERENT}:`);
  for (const { name, message } of having(DIFFERENT)) console.log(`${name.padStart(6)}  ${message}`);
  console.log();
  for (const outcome of [SAME, REPORTED, STOPPED, DIFFERENT]) console.log(`${String(having(outcome).length).padStart(6)}  ${outcome}`);
}

const { values: options, positionals: files } = readArguments();
if (options.answers) {
  rewriteAnswers();
} else if (options.show) {
  process.stdout.write(sourceOf(options.show));
} else if (!existsSync(BINARY)) {
  refuse(`There is no ${BINARY}. Build it, or name another binary in $SKETCH.`);
} else if (options.shrink) {
  const { source, rhai, outcome, message } = await shrink(sourceOf(options.shrink));
  console.log(`${source}\n\n${rhai}\n${outcome}: ${message}`);
} else {
  const from = wholeNumber(options.from ?? "1");
  const seeds = Array.from({ length: wholeNumber(options.count ?? "200") }, (_, index) => String(from + index));
  const verdicts = await judgeAll(files.length > 0 ? files : seeds, options.keep);
  printReport(verdicts);
  process.exitCode = verdicts.some(({ outcome }) => outcome === DIFFERENT) ? 1 : 0;
}
