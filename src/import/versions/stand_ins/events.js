// The key that last went down or up.
let keyV1 = "";

let keyCodeV1 = 0;

function rememberKeyV1(event) {
  const tellsCase = SINCE_CASED_KEYS;
  keyV1 = tellsCase ? event.key : char(event.keyCode);
  keyCodeV1 = event.keyCode;
}

function rememberLetterV1(event) {
  keyV1 = event.key;
}

function keyPressed(event) {
  rememberKeyV1(event);
}

function keyTyped(event) {
  rememberLetterV1(event);
}

function keyReleased(event) {
  rememberKeyV1(event);
}

function mousePressed(event) {
  touchStarted(event);
}

function mouseDragged(event) {
  touchMoved(event);
}

function mouseReleased(event) {
  touchEnded(event);
}

// The callbacks of loaders, which wait until `preload` or `setup` has finished.
let waitingV1 = [];

function callLaterV1(loaded, callback) {
  waitingV1.push(() => callback(loaded));
  return loaded;
}

function callBackV1() {
  while (waitingV1.length > 0) {
    const next = waitingV1.shift();
    next();
  }
}
