// Shows what the worker draws, and passes on what the user does. No code of the sketch's runs on this thread.
'use strict';

/** In milliseconds: how long a turn may take before the user is told, and before a waiting edit ends the worker. */
const PATIENCE = 2500;
const LAST_PATIENCE = 4000;

const byId = id => document.getElementById(id);
const sketch = JSON.parse(byId('sketch').textContent);
const stage = byId('stage');

function download(name, bytes) {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function showNotice(text) {
  Object.assign(byId('notice'), { textContent: text, hidden: !text });
}

/**
 * A worker that stands between the page and the sketch's own, so that a long turn can be cut short.
 *
 * A page from disk has no shared memory, and a busy worker gets no messages. But it can ask whether a blob's address
 * has been revoked, if that was made by a worker from a `data:` address that started it.
 */
function relay() {
  const newAddress = (...parts) => URL.createObjectURL(new Blob(parts, { type: 'text/javascript' }));
  const neverRevoked = newAddress();
  let worker, flag;
  onmessage = ({ data }) => {
    if (data.interrupts) {
      if (flag) URL.revokeObjectURL(flag);
      flag = undefined;
      return;
    }
    if (data.start) {
      worker = new Worker(newAddress(data.start.worker));
      worker.onmessage = ({ data }) => postMessage(data, [data.picture, data.panels].flatMap(part => part?.rgba.buffer ?? []));
    }
    flag ??= newAddress();
    worker.postMessage({ ...data, flag, neverRevoked }, data.spareBuffers);
  };
}

/** Gives the worker one turn at a time, at most one for each frame of the screen. */
class Player {
  /** Each script's text, by its name. */
  scripts = new Map(sketch.scripts);
  onError = () => {};
  onScriptSaved = () => {};
  #settings = { ...sketch.settings };
  #worker;
  #calls = [];
  #spareBuffers = [];
  /** When the turn under way began, and when an edit or a restart began to wait for it. */
  #busySince;
  #awaitedSince;
  #hasMissedFrame = false;

  start() {
    const seed = new URLSearchParams(location.search).get('seed');
    if (/^\d+$/.test(seed) && seed < 2 ** 32) Object.assign(this.#settings, { seed: Number(seed), countsFrames: true });
    this.#settings.seed ??= crypto.getRandomValues(new Uint32Array(1))[0];
    this.#startWorker();
    const observer = new ResizeObserver(([entry]) => this.#measure(entry.devicePixelContentBoxSize?.[0]));
    observer.observe(stage, 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype ? { box: 'device-pixel-content-box' } : {});
    document.addEventListener('fullscreenchange', () => this.#measure());
    const onFrame = () => {
      requestAnimationFrame(onFrame);
      this.#busySince ? this.#watch() : this.#takeTurn();
    };
    requestAnimationFrame(onFrame);
  }

  /** Calls a method of the Rust `Page` in the next turn. Moves that follow one another become one. */
  send(...call) {
    if (call[0] === 'move_mouse' && this.#calls.at(-1)?.[0] === call[0]) this.#calls.pop();
    if (this.#worker) this.#calls.push(call);
  }

  edit(name, text) {
    this.scripts.set(name, text);
    this.#request('edit', name, text);
  }

  restart() {
    this.#request('restart');
  }

  #request(...call) {
    if (!this.#worker) return this.#startWorker();
    this.send(...call);
    if (!this.#busySince) return;
    this.#awaitedSince ??= performance.now();
    this.#worker.postMessage({ interrupts: true });
  }

  /** `exact` is the size in pixels, where the browser tells it. Under an emulated density it is wrong. */
  #measure(exact) {
    const { width, height } = stage.getBoundingClientRect();
    const choose = (side, pixels) => (Math.abs(side * devicePixelRatio - pixels) < 2 ? pixels : Math.round(side * devicePixelRatio));
    const size = [choose(width, exact?.inlineSize), choose(height, exact?.blockSize)];
    this.send('resize', ...size, devicePixelRatio, [screen.width, screen.height], Boolean(document.fullscreenElement));
  }

  #startWorker() {
    this.#worker?.terminate();
    this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(`(${relay})()`)}`);
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = ({ message }) => this.#hear({ failure: message });
    this.#calls = [];
    this.#measure();
    this.onError({ text: '' });
    const { worker, wasm, fonts } = sketchRuntime;
    this.#takeTurn({ worker, wasm, fonts, files: sketch.files, scripts: [...this.scripts], settings: this.#settings });
  }

  #takeTurn(start) {
    if (!this.#worker) return;
    [this.#busySince, this.#awaitedSince, this.#hasMissedFrame] = [performance.now(), undefined, false];
    const spareBuffers = this.#spareBuffers.splice(0);
    this.#worker.postMessage({ start, calls: this.#calls.splice(0), spareBuffers }, spareBuffers);
  }

  #watch() {
    this.#hasMissedFrame = true;
    if (performance.now() - this.#awaitedSince > LAST_PATIENCE) {
      console.warn('Restarted: the sketch did not stop');
      this.#startWorker();
    } else if (performance.now() - this.#busySince > PATIENCE && byId('notice').hidden) {
      this.#hear({ stuck: 'The sketch is still running.' });
    }
  }

  #hear(news) {
    const { isEditable } = this.#settings;
    if (news.stuck) showNotice(news.stuck + (isEditable ? ' If a loop never ends, mend it, and the sketch goes on.' : ''));
    if (news.saved && this.scripts.has(news.saved.name)) {
      this.onScriptSaved(news.saved.name, new TextDecoder().decode(news.saved.bytes));
    } else if (news.saved) {
      download(news.saved.name.split('/').at(-1), news.saved.bytes);
    }
    if (news.failure) {
      this.#worker.terminate();
      [this.#worker, this.#busySince] = [];
      console.error(news.failure);
      showNotice(`The sketch cannot go on in this browser: ${news.failure}\n${isEditable ? 'An edit starts it again.' : ''}`.trim());
    }
    if (news.isDone) this.#finishTurn(news);
  }

  #finishTurn({ picture, panels, error, seed, cursor, wantsKeys, fullscreen }) {
    [this.#busySince, this.#settings.seed] = [undefined, seed];
    // A slow frame need not wait for the screen as well.
    if (this.#hasMissedFrame) this.#takeTurn();
    if (!byId('notice').hidden) showNotice('');
    if (panels) this.#paint(byId('panels'), panels, [0, 0, panels.width, panels.height]);
    if (picture) this.#paint(byId('picture'), picture, picture.place);
    if (picture !== undefined) byId('picture').hidden = !picture;
    if (error) byId('spoken').textContent = error.text;
    if (error) this.onError(error);
    stage.style.cursor = cursor;
    if (stage.contains(document.activeElement)) (wantsKeys ? byId('typing') : stage).focus({ preventScroll: true });
    // A browser refuses this unless the user has just clicked or typed.
    if (fullscreen) stage.requestFullscreen?.().catch(() => {});
    if (fullscreen === false && document.fullscreenElement) document.exitFullscreen();
  }

  #paint(canvas, { rgba, width, height, top = 0 }, place) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [left, down, across, tall] = place.map(pixels => `${pixels / devicePixelRatio}px`);
    Object.assign(canvas.style, { left, top: down, width: across, height: tall });
    canvas.getContext('2d').putImageData(new ImageData(rgba, width), 0, top);
    this.#spareBuffers.push(rgba.buffer);
  }
}

function listenToPointer(player) {
  /** In the order of the buttons' numbers. */
  const BUTTON_BITS = [1, 4, 2];
  let held = 0;
  const follow = event => {
    if (!event.isPrimary) return;
    const { left, top } = stage.getBoundingClientRect();
    // A cancelled touch has no place.
    if (event.type !== 'pointercancel') player.send('move_mouse', (event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio);
    if (event.type === 'pointerdown') stage.setPointerCapture(event.pointerId);
    // A drag that began elsewhere is no press.
    if (!held && event.type !== 'pointerdown') return;
    BUTTON_BITS.forEach((bit, number) => (event.buttons ^ held) & bit && player.send('set_button', number, Boolean(event.buttons & bit)));
    held = event.buttons;
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) stage.addEventListener(type, follow);
  stage.addEventListener('pointerleave', () => player.send('leave'));
  stage.addEventListener('dblclick', () => player.send('double_click'));
  stage.addEventListener('contextmenu', event => event.preventDefault());
  stage.addEventListener('wheel', event => player.send('turn_wheel', event.deltaX, event.deltaY), { passive: true });
}

function listenToKeys(player) {
  const places = new Map();
  const placeOf = ({ code, key }) => places.get(code || key) ?? places.set(code || key, places.size).size - 1;
  stage.addEventListener('keydown', event => {
    // A phone's keyboard and an input method give their text later.
    if (event.isComposing || ['Unidentified', 'Dead', 'Process'].includes(event.key)) return;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
    const typed = [...event.key].length === 1 && !isCommand ? event.key : '';
    player.send('press_key', placeOf(event), event.key, event.code, event.keyCode, typed);
    const isShortcut = isCommand || /^F\d+$/.test(event.key);
    const isBrowsers = event.key === 'Tab' || (isShortcut && (!sketch.settings.isEditable || /^[-+=0v]$/.test(event.key)));
    if (!isBrowsers) event.preventDefault();
  });
  stage.addEventListener('keyup', event => {
    // On a Mac, a key that is let go while Cmd is down says nothing.
    event.key === 'Meta' ? player.send('release_keys') : player.send('release_key', placeOf(event));
  });
  stage.addEventListener('focusout', event => stage.contains(event.relatedTarget) || player.send('release_keys'));

  // The field keeps one letter, so that a phone's Backspace has something to delete.
  const [field, FILLER] = [byId('typing'), '_'];
  const takeText = event => {
    if (event.isComposing) return;
    if (field.value) {
      player.send('type_text', field.value.replace(FILLER, ''));
    } else {
      const place = placeOf({ code: 'Backspace' });
      player.send('press_key', place, 'Backspace', 'Backspace', 8, '');
      player.send('release_key', place);
    }
    field.value = FILLER;
  };
  field.value = FILLER;
  for (const type of ['input', 'compositionend']) field.addEventListener(type, takeText);
}

const player = new Player();
listenToPointer(player);
listenToKeys(player);
stage.focus({ preventScroll: true });
// An editor first puts the user's own work in place.
if (!sketch.settings.isEditable) player.start();
