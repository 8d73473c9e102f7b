// The editor beside the canvas. It follows page.js and packing.js, and uses CodeMirror from vendor/codemirror.js.
'use strict';

/** How long after the last key an edit is taken in, in milliseconds. */
const TYPING_PAUSE = 600;
const KEYWORDS = 'fn let const if else switch for in while loop do until break continue return throw try catch import this'.split(' ');

const { EditorState, EditorView, tags } = libraries;

const rhai = libraries.StreamLanguage.define({
  startState: () => ({ depth: 0, closing: null }),
  token(stream, state) {
    if (!state.closing) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^\/\/.*/)) return 'comment';
      if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])')/)) return 'string';
      if (stream.match(/^(0[xob][\da-f_]+|\d[\d_]*(\.\d[\d_]*)?(e[-+]?\d+)?)/i)) return 'number';
      const word = stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)?.[0];
      if (word === 'true' || word === 'false') return 'number';
      if (word) return KEYWORDS.includes(word) ? 'keyword' : stream.peek() === '(' ? 'variableName.function' : null;
      state.closing = stream.match('/*') ? '*/' : stream.match('`') ? '`' : null;
    }
    if (state.closing) {
      const style = state.closing === '`' ? 'string' : 'comment';
      if (stream.skipTo(state.closing) && stream.match(state.closing)) state.closing = null;
      else stream.skipToEnd();
      return style;
    }
    const sign = stream.next();
    state.depth = Math.max(0, state.depth + '{[('.includes(sign) - '}])'.includes(sign));
    return null;
  },
  indent: (state, next, { unit }) => (state.closing ? null : unit * Math.max(0, state.depth - /^[}\])]/.test(next))),
  languageData: { commentTokens: { line: '//' }, indentOnInput: /^\s*[}\])]$/, closeBrackets: { brackets: [...'([{"`'] } },
});

const colors = libraries.HighlightStyle.define([
  { tag: tags.keyword, color: '#d9a3ff' },
  { tag: tags.function(tags.variableName), color: '#6eb2ff' },
  { tag: tags.number, color: '#ffc861' },
  { tag: tags.string, color: '#96dcaa' },
  { tag: tags.comment, color: '#969cae' },
]);

/** The reference, by what a sketch writes: `circle`, or `.add` for a method. */
const help = new Map(Object.entries(sketchRuntime.help));
const helpBox = text => Object.assign(document.createElement('div'), { className: 'help', textContent: text });
const isProse = (state, at) => /comment|string/.test(libraries.syntaxTree(state).resolveInner(at, -1).name);
const isMember = (state, at) => /(^|[^.])\.$/.test(state.sliceDoc(Math.max(0, at - 2), at));

function complete(context) {
  const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
  if ((!word && !context.explicit) || isProse(context.state, context.pos)) return null;
  const from = word?.from ?? context.pos;
  const wantsMember = isMember(context.state, from);
  const options = new Map();
  for (const label of [...KEYWORDS, ...(context.state.doc.toString().match(/[\p{L}_][\p{L}\p{N}_]{2,}/gu) ?? [])]) {
    if (label !== word?.text) options.set(label, { label });
  }
  for (const [name, text] of help) {
    const label = name.replace(/^\./, '');
    if ((label !== name) === wantsMember) options.set(label, { label, info: () => helpBox(text) });
  }
  // Loose matches would be offered for nearly every new name.
  const fitting = [...options.values()].filter(({ label }) => label.toLowerCase().startsWith(word?.text.toLowerCase() ?? ''));
  return { from, options: fitting };
}

function explain({ state }, at) {
  const word = state.wordAt(at);
  const text = word && !isProse(state, word.to) && help.get((isMember(state, word.from) ? '.' : '') + state.sliceDoc(word.from, word.to));
  return text ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: helpBox(text) }) } : null;
}

/** The user's edits, in the browser's storage. Each version of a page has its own, so a new one replaces nothing. */
const work = {
  prefix: `sketch:${location.pathname}:`,
  get key() { return this.prefix + sketch.version; },
  read(key = this.key) {
    try {
      return JSON.parse(localStorage.getItem(key))?.scripts;
    } catch {
      return undefined;
    }
  },
  write(scripts) {
    try {
      if (JSON.stringify(scripts) === JSON.stringify(sketch.scripts)) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify({ scripts, time: Date.now() }));
      return true;
    } catch {
      return false;
    }
  },
  /** The latest edits of another version. */
  earlier() {
    try {
      const keys = Object.keys(localStorage).filter(key => key.startsWith(this.prefix) && key !== this.key);
      return keys.map(key => JSON.parse(localStorage.getItem(key))).sort((a, b) => b.time - a.time)[0]?.scripts;
    } catch {
      return undefined;
    }
  },
};

/** For each script: its editor, its tab, and the element that holds the editor. */
const files = new Map();
const texts = () => [...files].map(([name, { view }]) => [name, view.state.doc.toString()]);
let typingTimer;

function takeInEdits() {
  clearTimeout(typingTimer);
  for (const [name, text] of texts()) if (text !== player.scripts.get(name)) player.edit(name, text);
  return true;
}

function noteEdit() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(takeInEdits, TYPING_PAUSE);
  byId('unkept').hidden = work.write(texts());
}

/** Changes only the part that differs, so that the cursor stays. Undo takes it back. */
function setText(name, text) {
  const view = files.get(name)?.view;
  const old = view?.state.doc.toString();
  if (!view || old === text) return;
  let [from, kept] = [0, 0];
  while (old[from] === text[from]) from++;
  while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  view.dispatch({ changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) } });
}

function showFile(shown) {
  for (const [name, { tab, holder }] of files) {
    tab.setAttribute('aria-pressed', name === shown);
    holder.hidden = name !== shown;
  }
}

function addFile([name, doc]) {
  const extensions = [
    rhai, libraries.syntaxHighlighting(colors), libraries.indentUnit.of('    '), libraries.indentOnInput(),
    libraries.lineNumbers(), libraries.history(), libraries.drawSelection(), libraries.highlightActiveLine(),
    libraries.bracketMatching(), libraries.closeBrackets(), libraries.hoverTooltip(explain),
    libraries.autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
    libraries.keymap.of([
      { key: 'Mod-s', run: takeInEdits }, { key: 'Mod-Enter', run: takeInEdits },
      { key: 'Tab', run: libraries.acceptCompletion }, libraries.indentWithTab,
      ...libraries.closeBracketsKeymap, ...libraries.defaultKeymap, ...libraries.historyKeymap, ...libraries.searchKeymap,
    ]),
    EditorView.darkTheme.of(true), EditorView.lineWrapping, EditorView.contentAttributes.of({ 'aria-label': name }),
    EditorView.updateListener.of(update => update.docChanged && noteEdit()),
  ];
  const holder = byId('code').appendChild(document.createElement('div'));
  holder.style.height = '100%';
  const tab = byId('files').appendChild(Object.assign(document.createElement('button'), { textContent: name, onclick: () => showFile(name) }));
  files.set(name, { view: new EditorView({ parent: holder, state: EditorState.create({ doc, extensions }) }), tab, holder });
}

/** The runtime counts columns in letters, and the editor in UTF-16. */
function markError({ text, file = '', span: [lineNumber, column, length] = [] }) {
  file = file.replace(/(^|(?<=\/))\.\//g, '');
  for (const [name, { view, tab }] of files) {
    const marks = [];
    if (name === file) {
      const line = view.state.doc.line(Math.min(Math.max(lineNumber, 1), view.state.doc.lines));
      const [from, to] = [column - 1, column - 1 + length].map(letters => line.from + [...line.text].slice(0, letters).join('').length);
      marks.push({ from, to, severity: 'error', message: text });
    }
    tab.classList.toggle('has-error', name === file);
    view.dispatch(libraries.setDiagnostics(view.state, marks));
  }
}

/** One script comes by itself. More files come as a ZIP of the sketch's folder. */
async function downloadWork(scripts) {
  if (scripts.length === 1 && !sketch.files.length) return download(...scripts[0]);
  const entries = scripts.map(([name, text]) => [name, new TextEncoder().encode(text)]);
  for (const [name, text] of sketch.files) entries.push([name, await unpacked(text)]);
  // A name must not lead out of the folder that it is unpacked in.
  const inside = name => `${sketch.name}/${name.replace(/^\/|:/g, '').replace(/(^|(?<=\/))\.\.(?=\/)/g, 'outside')}`;
  download(`${sketch.name}.zip`, libraries.zipSync(Object.fromEntries(entries.map(([name, bytes]) => [inside(name), bytes]))));
}

const kept = work.read() ?? sketch.scripts;
kept.forEach(addFile);
showFile(sketch.settings.main);
Object.assign(player, { scripts: new Map(kept), onError: markError, onScriptSaved: setText });
player.start();

byId('restart').onclick = () => takeInEdits() && player.restart();
byId('download').onclick = () => downloadWork(texts());
byId('revert').onclick = () => confirm('Go back to the code that this page came with?') && sketch.scripts.forEach(script => setText(...script));
Object.assign(byId('earlier'), { hidden: !work.earlier(), onclick: () => downloadWork(work.earlier()) });
// The same page in another tab would otherwise write over this one's work.
addEventListener('storage', ({ key }) => key === work.key && (work.read() ?? sketch.scripts).forEach(script => setText(...script)));
addEventListener('beforeunload', event => byId('unkept').hidden || event.preventDefault());
