// Runs the sketch, away from the page's own thread. `fzstd`, packing.js and `wasm_bindgen` come before this, and `page_host` calls `host`.

/** How often a long frame looks for a waiting edit, in milliseconds. */
const LOOK_PERIOD = 100;

/** `turn` is the message that is being answered. */
let page, turn, reply, began, lookedAt, panic;

/** A copy that can be handed over, in memory that the page has given back if some fits. */
function copied(bytes) {
  const index = turn.spareBuffers.findIndex(buffer => buffer.byteLength === bytes.length);
  const copy = new Uint8ClampedArray(index < 0 ? bytes.length : turn.spareBuffers.splice(index, 1)[0]);
  copy.set(bytes);
  return copy;
}

function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', address, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

const host = {
  show_picture: (rgba, width, height, place) => (reply.picture = { rgba: copied(rgba), width, height, place: [...place] }),
  hide_picture: () => (reply.picture = null),
  show_panels: (rgba, width, height, top) => (reply.panels = { rgba: copied(rgba), width, height, top }),
  show_cursor: (cursor, wantsKeys) => Object.assign(reply, { cursor, wantsKeys }),
  show_error: (text, file, span) => (reply.error = { text, file, span: [...span] }),
  show_seed: seed => (reply.seed = seed),
  set_fullscreen: isOn => (reply.fullscreen = isOn),
  show_stuck(text) {
    if (!reply.wasStuck) postMessage({ stuck: text });
    reply.wasStuck = true;
  },
  saved: (name, bytes) => postMessage({ saved: { name, bytes: bytes.slice() } }),
  panicked: message => (panic = message),
  seconds_busy: () => (performance.now() - began) / 1000,
  is_awaited() {
    if (performance.now() < lookedAt + LOOK_PERIOD) return false;
    lookedAt = performance.now();
    // A browser that can load neither must not have its slow frames cut short.
    return isRevoked(turn.flag) && !isRevoked(turn.neverRevoked);
  },
};

async function start({ wasm, fonts, files, scripts, settings }) {
  const unpackAll = pairs => Promise.all(pairs.map(async ([key, text]) => [key, await unpacked(text)]));
  const [, fontBytes, fileBytes] = await Promise.all([
    wasm_bindgen({ module_or_path: fzstd.decompress(decoded(wasm)) }),
    unpackAll(fonts),
    unpackAll(files),
  ]);
  for (const [number, bytes] of fontBytes) wasm_bindgen.add_font(number, bytes);
  for (const [name, bytes] of fileBytes) wasm_bindgen.add_file(name, bytes);
  for (const [name, text] of scripts) wasm_bindgen.add_file(name, new TextEncoder().encode(text));
  page = new wasm_bindgen.Page(JSON.stringify(settings));
}

onmessage = async ({ data }) => {
  try {
    if (data.start) await start(data.start);
    [turn, reply, began, lookedAt] = [data, { isDone: true }, performance.now(), 0];
    for (const [method, ...values] of data.calls) page[method](...values);
    page.turn();
    postMessage(reply, [reply.picture, reply.panels].flatMap(part => part?.rgba.buffer ?? []));
  } catch (error) {
    postMessage({ failure: panic ?? String(error) });
  }
};
