import { grammar } from "./grammar.mjs";
import { runInNode } from "./node.mjs";
import { Random } from "./random.mjs";
import { Writer } from "./writer.mjs";

const TOPICS = [...grammar.keys()].filter((topic) => topic !== "core");

/** The program of a seed. Drafts are written until one is of a readable size and runs to its end in Node. */
export function generate(seed) {
  const random = new Random(seed);
  const others = Array.from({ length: random.between(1, 2) }, () => random.pick(TOPICS));
  const topics = [...new Set([TOPICS[seed % TOPICS.length], ...others])];
  for (let draft = 0; draft < 1000; draft++) {
    const source = `// ${topics.join(", ")}\n${new Writer(random, topics).program()}`;
    const lines = source.trimEnd().split("\n");
    if (lines.length < 10 || lines.length > 40 || lines.some((line) => line.length > 130)) continue;
    const { printed, error } = runInNode(source);
    if (!error && printed.length > 0 && printed.length < 1500) return source;
  }
  throw new Error(`No draft for seed ${seed} was usable. Check the rules of: ${topics.join(", ")}.`);
}
