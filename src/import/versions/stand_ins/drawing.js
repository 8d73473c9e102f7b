// The kind of the shape that is being drawn piece by piece, and its vertices so far.
let piecesV1 = { kind: null, corners: [] };

function beginShapeOnLayerV1(layer, kind = null) {
  const kinds = [POINTS, LINES, TRIANGLES, TRIANGLE_FAN, TRIANGLE_STRIP, QUADS, QUAD_STRIP];
  piecesV1 = { kind: kinds.includes(kind) ? kind : null, corners: [] };
  if (piecesV1.kind === null) layer.beginShape();
}

// Each point, line, triangle or quad has the colours that are set at its last vertex.
function vertexOnLayerV1(layer, x, y) {
  const kind = piecesV1.kind;
  if (kind === null) {
    layer.vertex(x, y);
    return;
  }
  const corners = piecesV1.corners;
  const n = corners.length;
  corners.push({ x: x, y: y });
  if (kind === POINTS) {
    layer.point(x, y);
  } else if (kind === LINES) {
    if (n % 2 === 1) layer.line(corners[n - 1].x, corners[n - 1].y, x, y);
  } else if (kind === QUADS || kind === QUAD_STRIP) {
    if (n < 3 || n % 2 === 0 || (kind === QUADS && n % 4 !== 3)) return;
    const first = corners[kind === QUADS ? n - 3 : n - 2];
    const second = corners[kind === QUADS ? n - 2 : n - 3];
    layer.quad(first.x, first.y, second.x, second.y, corners[n - 1].x, corners[n - 1].y, x, y);
  } else if (n >= 2 && (kind !== TRIANGLES || n % 3 === 2)) {
    const apex = corners[kind === TRIANGLE_FAN ? 0 : n - 2];
    layer.triangle(apex.x, apex.y, corners[n - 1].x, corners[n - 1].y, x, y);
  }
}

function endShapeOnLayerV1(layer, mode = OPEN) {
  if (piecesV1.kind === null) layer.endShape(mode);
}

// A colour belongs to the mode that it was made in, even one from a string. A grey has no hue.
function inColorModeV1(given) {
  const made = lerpColor(given, given, 0);
  made.setRed(red(made));
  return made;
}

function asColorV1(given) {
  return given.type_of() === "Color" ? given : inColorModeV1(given);
}

function lerpColorV1(from, to, amount) {
  const start = inColorModeV1(from);
  const end = inColorModeV1(to);
  const takesShorterWay = SINCE_SHORTER_HUES;
  if (takesShorterWay || colorMode() === RGB) return lerpColor(start, end, amount);
  const t = Math.min(Math.max(amount, 0), 1);
  const third = colorMode() === HSB ? lerp(brightness(start), brightness(end), t) : lerp(lightness(start), lightness(end), t);
  return color(lerp(hue(start), hue(end), t), lerp(saturation(start), saturation(end), t), third, lerp(alpha(start), alpha(end), t));
}

// Red, green, blue and alpha, each from 0 to 1.
function fractionsV1(given) {
  push();
  colorMode(RGB, 1);
  const inRgb = lerpColor(given, given, 0);
  const fractions = [red(inRgb), green(inRgb), blue(inRgb), alpha(inRgb)];
  pop();
  return fractions;
}

function levelsV1(given) {
  return fractionsV1(given).map(fraction => Math.round(fraction * 255));
}

function toStringV1(value, format = "rgba") {
  if (value.type_of() === "Vector") return `p5.Vector Object : [${value.x}, ${value.y}, ${value.z}]`;
  if (value.type_of() !== "Color") return String(value);
  const bytes = levelsV1(value);
  if (format === "rgb") return `rgb(${bytes[0]}, ${bytes[1]}, ${bytes[2]})`;
  if (format === "rgba") return `rgba(${bytes[0]},${bytes[1]},${bytes[2]},${fractionsV1(value)[3]})`;
  return value.toString(format);
}

// The setting has no effect on a 2D canvas.
function ignoreV1(setting) {}
