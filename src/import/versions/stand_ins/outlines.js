// Begins a `push` in which `font` is measured from the start of its baseline. Gives the shift that alignment asks for.
function beginMeasuringV1(font, size) {
  const alignment = textAlign();
  push();
  textFont(font);
  const shift = { share: shareBeforeV1(alignment.horizontal), drop: dropToBaselineV1(alignment.vertical) };
  textAlign(LEFT, BASELINE);
  if (size) textSize(size);
  return shift;
}

// The fourth argument is a size.
function textBoundsV1(font, value, x = 0, y = 0, size = 0) {
  const leading = textLeadingV1();
  const shift = beginMeasuringV1(font, size);
  const words = String(value);
  textLeading(leading);
  const ink = font.textBounds(words, x, y);
  const first = words.startsWith(" ") ? x : ink.x;
  const last = words.endsWith(" ") ? x + fontWidth(words.slice(0, -1)) : ink.x + ink.w;
  pop();
  return { x: first - (last - x) * shift.share, y: ink.y + shift.drop, w: last - first, h: ink.h, advance: first - x };
}

// The fourth argument is a size, and letters are not kerned.
function textToPointsV1(font, value, x, y, size = 0, options = {}) {
  const leading = textLeadingV1();
  const alignedSize = textSize();
  const shift = beginMeasuringV1(font, size);
  const followsAlignment = SINCE_ALIGNED_POINTS;
  const points = [];
  if (followsAlignment) y += shift.drop;
  for (const row of String(value).split("\n")) {
    let along = x;
    if (followsAlignment) along -= (fontWidth(row) * shift.share * alignedSize) / textSize();
    for (const letter of row.split("")) {
      for (const edge of edgesV1(font.textToPaths(letter, along, y))) {
        const spaced = pointsAlongV1(edge, 1 / (options.sampleFactor ?? 0.1));
        for (const kept of simplifyV1(spaced, options.simplifyThreshold ?? 0)) points.push(kept);
      }
      along += fontWidth(letter);
    }
    y += leading;
  }
  pop();
  return points;
}

// Each closed edge of a path, as the corners of a fine polygon.
function edgesV1(steps) {
  const edges = [];
  let corners = [];
  for (const step of steps) {
    if (step[0] === "M") {
      corners = [{ x: step[1], y: step[2] }];
      edges.push(corners);
    } else if (step[0] === "Z") {
      corners.push(corners[0]);
    } else {
      const from = corners[corners.length - 1];
      const pieces = step[0] === "L" ? 1 : 32;
      for (let i = 1; i <= pieces; i++) {
        corners.push({ x: alongStepV1(from.x, step, 1, i / pieces), y: alongStepV1(from.y, step, 2, i / pieces) });
      }
    }
  }
  return edges;
}

// One coordinate of a point on a line or a curve.
function alongStepV1(from, step, axis, t) {
  if (step[0] === "L") return step[axis];
  if (step[0] === "Q") return (1 - t) * (1 - t) * from + 2 * t * (1 - t) * step[axis] + t * t * step[axis + 2];
  return bezierPoint(from, step[axis], step[axis + 2], step[axis + 4], t);
}

// `alpha` is the way that the edge runs, in degrees.
function pointsAlongV1(corners, spacing) {
  const points = [];
  let ahead = 0;
  for (let i = 1; i < corners.length && spacing > 0; i++) {
    const from = corners[i - 1];
    const dx = corners[i].x - from.x;
    const dy = corners[i].y - from.y;
    const side = Math.sqrt(dx * dx + dy * dy);
    const way = 90 - (Math.atan2(from.x - corners[i].x, from.y - corners[i].y) * 180) / Math.PI;
    while (ahead < side) {
      points.push({ x: from.x + (dx * ahead) / side, y: from.y + (dy * ahead) / side, alpha: dx < 0 || dy > 0 ? way + 180 : way });
      ahead += spacing;
    }
    ahead -= side;
  }
  return points;
}

// Drops the points where the edge turns by less than `leastTurn` radians.
function simplifyV1(points, leastTurn) {
  for (let i = points.length - 1; leastTurn > 0 && points.length > 3 && i >= 0; i--) {
    const before = points[(i + points.length - 1) % points.length];
    const after = points[(i + 1) % points.length];
    const here = points[i];
    const turn = Math.atan2(after.y - here.y, after.x - here.x) - Math.atan2(here.y - before.y, here.x - before.x);
    if (Math.min(Math.abs(turn), 2 * Math.PI - Math.abs(turn)) < leastTurn) points.splice(i, 1);
  }
  return points;
}
