import { DIFFERENT, gist, judge } from "./judge.mjs";
import { runInNode } from "./node.mjs";

/** Drops lines and blocks for as long as the program runs in Node and fails in the same way. */
export async function shrink(source) {
  let verdict = await judge(source);
  const failsAlike = ({ outcome, message }) =>
    outcome === verdict.outcome && (outcome === DIFFERENT || gist(message) === gist(verdict.message));
  let lines = source.trimEnd().split("\n");
  for (let before = Infinity; lines.length < before; ) {
    before = lines.length;
    for (let at = lines.length - 1; at >= 0; at--) {
      for (const shorter of cutsAt(lines, at)) {
        const expected = runInNode(shorter.join("\n"));
        if (expected.error) continue;
        const next = await judge(shorter.join("\n"), expected);
        if (!failsAlike(next)) continue;
        [lines, verdict] = [shorter, next];
        break;
      }
    }
  }
  return { source: lines.join("\n"), ...verdict };
}

/** The program without the line at `at`; or, if that opens a block, without the block or with only its inside. */
function cutsAt(lines, at) {
  if (!lines[at].endsWith("{")) return [lines.toSpliced(at, 1)];
  const indent = (line) => line.search(/\S/);
  const closes = (line, index) => index > at && indent(line) === indent(lines[at]);
  const firstEnd = lines.findIndex(closes);
  const end = lines.findIndex((line, index) => closes(line, index) && !line.endsWith("{"));
  if (end < 0) return [];
  const inside = lines.slice(at + 1, firstEnd).map((line) => line.replace(/^ {2}/, ""));
  return [lines.toSpliced(at, end - at + 1), lines.toSpliced(at, end - at + 1, ...inside)];
}
