import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { runInNode } from "./node.mjs";

export const SAME = "same";
export const REPORTED = "reported at import";
export const STOPPED = "stopped with an error";
export const DIFFERENT = "SILENTLY DIFFERENT";

export const BINARY = resolve(process.env.SKETCH ?? fileURLToPath(new URL("../../target/release/sketch", import.meta.url)));

/** Runs a program both ways. Gives its `outcome`, a `message` that says why, and its `rhai`. */
export async function judge(source, expected = runInNode(source)) {
  const folder = mkdtempSync(join(tmpdir(), "javascript-program-"));
  try {
    writeFileSync(join(folder, "program.js"), source);
    const imported = await sketch(folder, "import", "program.js", "-o", "out");
    const written = join(folder, "out/sketch.rhai");
    const rhai = existsSync(written) ? readFileSync(written, "utf8") : "";
    if (imported.failed || /\bwarning: /.test(imported.report)) {
      return { outcome: REPORTED, message: firstMessage(imported.report, /(?:error|warning): .*/), rhai };
    }
    const run = await sketch(folder, "render", "out", "--seed", "1", "--timeout", "5", "-o", "out.svg");
    return { ...compareRuns(expected, run), rhai };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function compareRuns(expected, run) {
  if (run.printed === expected.printed && run.failed === Boolean(expected.error)) return { outcome: SAME, message: "" };
  if (run.failed && expected.printed.startsWith(run.printed)) {
    return { outcome: STOPPED, message: firstMessage(run.report, /(?<=error: ).*/) };
  }
  const [wanted, got] = [expected.printed, run.printed].map((text) => text.split("\n").slice(0, -1));
  let line = 0;
  while (line < wanted.length && wanted[line] === got[line]) line++;
  const show = (text, error) => JSON.stringify(text) ?? error ?? "nothing";
  return { outcome: DIFFERENT, message: `printed line ${line + 1}: Node ${show(wanted[line], expected.error)}, sketch ${show(got[line])}` };
}

function firstMessage(report, pattern) {
  return report.match(pattern)?.[0] ?? `CRASHED OR HUNG: ${report.trim().split("\n").slice(0, 2).join(" ")}`;
}

/** A message without the numbers and names that vary between programs with the same fault. */
export function gist(message) {
  const general = message.replace(/\d+(\.\d+)?/g, "N").replace(/"[^"]*"/g, '"…"');
  return /translated|method|function/.test(message) ? general : general.replace(/`[^`]*`/g, "`…`");
}

function sketch(cwd, ...args) {
  const options = { cwd, timeout: 30_000, maxBuffer: 1 << 22, env: { ...process.env, TZ: "UTC" } };
  return new Promise((done) => {
    execFile(BINARY, args, options, (error, printed, report) => done({ failed: Boolean(error), printed, report }));
  });
}
