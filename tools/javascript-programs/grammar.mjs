// Reads the rules in `grammar/`. The README explains their notation.
import { readFileSync, readdirSync } from "node:fs";

/** For each topic, the rules of each kind: `grammar.get("equality").get("bool")`. */
export const grammar = new Map();

const folder = new URL("grammar/", import.meta.url);
for (const file of readdirSync(folder).sort()) {
  const text = readFileSync(new URL(file, folder), "utf8").replaceAll("\r", "");
  for (const topic of text.split(/^== /m).slice(1)) {
    const [name, ...sections] = topic.split(/^-- /m);
    grammar.set(name.trim(), new Map(sections.map(readSection)));
  }
}

function readSection(section) {
  const [, kind, body] = section.match(/(.*)\n([^]*)/);
  const spansLines = kind === "statements" || kind.startsWith("define ");
  return [kind, body.trim().split(spansLines ? "\n\n" : "\n")];
}
