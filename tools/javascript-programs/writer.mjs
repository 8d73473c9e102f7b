// Writes one program by filling the holes of randomly chosen rules. The README explains their notation.
import { grammar } from "./grammar.mjs";
import { memberNames, variableName } from "./names.mjs";

const HOLE = /#([a-z]+)|@([a-z]+)\d?|\$([a-zA-Z]+)(?:([:!])([a-z]+))?|~(field|method|action)/g;
const DEEPEST_EXPRESSION = 2;
const DEEPEST_BLOCK = 2;

export class Writer {
  constructor(random, topics) {
    this.random = random;
    this.topics = topics;
    this.members = memberNames(random, topics.includes("awkward names"));
    this.usedNames = new Set();
    this.topLevel = [];
    this.globals = [];
    this.locals = [];
    this.blockDepth = 0;
    this.openDefinitions = [];
  }

  program() {
    const body = this.statements(this.random.between(3, 5));
    for (const { name, type } of this.visible().slice(-8)) {
      const [rule] = grammar.get("core").get(`show ${type}`) ?? [];
      if (rule) body.push(`console.log(${rule.replaceAll("IT", name).replace("~field", this.members.field)});`);
    }
    return [...this.topLevel, "function setup() {", ...body.map((line) => `  ${line}`), "}", ""].join("\n");
  }

  /** A rule of one of `kinds`: from the program's topics with probability `share`, and otherwise a plain one. */
  rule(kinds, share) {
    const rulesOf = (topic) => kinds.flatMap((kind) => grammar.get(topic).get(kind) ?? []).filter((rule) => this.allows(rule));
    const special = this.topics.map(rulesOf).filter((rules) => rules.length > 0);
    const plain = rulesOf("core");
    const useSpecial = special.length > 0 && (plain.length === 0 || this.random.chance(share));
    return this.random.pick(useSpecial ? this.random.pick(special) : plain);
  }

  /** Keeps programs small, and keeps a definition from needing itself. */
  allows(rule) {
    if (this.blockDepth >= DEEPEST_BLOCK && rule.includes("\n")) return false;
    if (this.blockDepth > 0 && rule.split("\n").length > 5 && this.openDefinitions.length === 0 && !rule.includes("$it")) return false;
    if (this.openDefinitions.length === 0) return true;
    return [...rule.matchAll(/@(fn|maker|thing)/g)].every(([, type]) => this.visible(type).length > 0);
  }

  statements(count) {
    return Array.from({ length: count }, () => this.lines(this.rule(["statement", "statements"], 0.6))).flat();
  }

  block() {
    const outer = [...this.locals];
    this.blockDepth++;
    const lines = this.statements(this.random.chance(0.7) ? 1 : 2);
    this.blockDepth--;
    this.locals = outer;
    return lines;
  }

  /** Expands a rule of whole lines. What stands above `~~~` goes to top level, or now and then stays in place. */
  lines(rule, names = new Map()) {
    const parts = rule.split("\n~~~\n");
    if (parts.length === 2) {
      const inPlace = this.random.chance(0.25) ? this.lines(parts[0], names) : this.atTopLevel(parts[0], names);
      return [...inPlace, ...this.lines(parts[1], names)];
    }
    const written = [];
    const open = [];
    const closeDownTo = (indent) => {
      while (open.length > 0 && open.at(-1).indent >= indent) {
        const { outer, declared } = open.pop();
        this.locals = [...outer, ...declared];
      }
    };
    for (const line of this.choose(rule).split("\n")) {
      const indent = line.search(/\S/);
      closeDownTo(indent);
      if (line.trim() === "...") {
        written.push(...this.block().map((inner) => " ".repeat(indent) + inner));
      } else {
        const declared = [];
        open.push({ indent, outer: [...this.locals], declared });
        written.push(this.fill(line, names, declared, 0));
      }
    }
    closeDownTo(0);
    return written;
  }

  atTopLevel(rule, names) {
    const { locals, blockDepth } = this;
    this.locals = [];
    this.blockDepth = 1;
    const lines = this.lines(rule, names);
    this.topLevel.push(...lines);
    this.globals.push(...this.locals);
    Object.assign(this, { locals, blockDepth });
    return [];
  }

  choose(rule) {
    return rule.replace(/«(.*?)»/g, (_, choices) => this.random.pick(choices.split("¦")));
  }

  fill(text, names, declared, depth) {
    // Variables are chosen first, so that none is a parameter which the same line is still declaring.
    for (const [hole, , type] of text.matchAll(HOLE)) {
      if (type && !names.has(hole)) names.set(hole, this.variable(type));
    }
    return text.replace(HOLE, (hole, kind, _type, label, binding, boundType, member, at) => {
      if (member) return this.members[member];
      if (kind) {
        const code = this.expression(kind, depth);
        const after = text.slice(at + hole.length);
        const readsAsFraction = /^\d+$/.test(code) && after.startsWith(".");
        return standsAlone(text.slice(0, at), after) || (isOneTerm(code) && !readsAsFraction) ? code : `(${code})`;
      }
      const key = label ?? hole;
      if (!names.has(key)) names.set(key, this.freshName(boundType ?? "other"));
      if (binding) (binding === "!" ? this.locals : declared).push({ name: names.get(key), type: boundType });
      return names.get(key);
    });
  }

  expression(kind, depth) {
    const literal = grammar.get("core").has(`literal ${kind}`);
    const isLeaf = literal && (depth >= DEEPEST_EXPRESSION || this.random.chance(0.3 + 0.4 * depth));
    if (isLeaf) {
      const known = [...this.visible(kind), ...(kind === "num" ? this.visible("count") : [])];
      if (known.length > 0 && this.random.chance(0.7)) return this.random.pick(known.slice(-3)).name;
    }
    const outer = [...this.locals];
    const code = this.fill(this.choose(this.rule([isLeaf ? `literal ${kind}` : kind], 0.65)), new Map(), [], depth + 1);
    this.locals = outer;
    return code;
  }

  /** The variables that no inner one hides, all or of one type. */
  visible(type) {
    const byName = new Map([...this.globals, ...this.locals].map((variable) => [variable.name, variable]));
    return [...byName.values()].filter((variable) => !type || variable.type === type);
  }

  /** A variable of `type`. If there is none, one is defined at top level. */
  variable(type) {
    const known = this.visible(type);
    if (known.length > 0) return this.random.pick(known).name;
    const names = new Map();
    const { blockDepth } = this;
    this.blockDepth = 0;
    const rule = this.rule([`define ${type}`], 0.85);
    this.openDefinitions.push(type);
    this.atTopLevel(rule, names);
    this.openDefinitions.pop();
    this.blockDepth = blockDepth;
    return names.get("it");
  }

  freshName(type) {
    const hideable = this.globals.filter((variable) => variable.type === type);
    const shadows = this.topics.includes("shadowing") && this.locals.length > 0 && hideable.length > 0;
    if (shadows && this.random.chance(0.5)) return this.random.pick(hideable).name;
    const stem = variableName(this.random, type, this.topics.includes("awkward names") && this.random.chance(0.5));
    let name = stem;
    for (let suffix = 2; this.usedNames.has(name); suffix++) name = stem + suffix;
    this.usedNames.add(name);
    return name;
  }
}

/** Whether punctuation on both sides makes brackets needless. */
function standsAlone(before, after) {
  return /([([]|, |[^=!<>]= |=> |return |\$\{|\w: )$/.test(before) && /^([)\],;}]| \})/.test(after);
}

function isOneTerm(code) {
  let outline = code.replace(/"[^"]*"|`[^`]*`/g, "s");
  for (let previous; previous !== outline; ) {
    previous = outline;
    outline = outline.replace(/\([^()[\]]*\)|\[[^()[\]]*\]/g, "_");
  }
  return /^[\w.]+$/.test(outline);
}
