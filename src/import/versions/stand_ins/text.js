// Until it is set, the leading is 1.25 times the size.
function textLeadingOnLayerV1(layer) {
  const follows = Math.abs(layer.textLeading() - layer.textSize() * 1.275) < 1e-9;
  return follows ? layer.textSize() * 1.25 : layer.textLeading();
}

// A loaded font's ascent and descent are not rounded.
function fontReachOnLayerV1(layer, isUp) {
  const size = layer.textSize();
  const measuredAt = layer.textFont().isFromFile ? 1e9 : size;
  layer.push();
  layer.textSize(measuredAt);
  const reach = isUp ? layer.fontAscent() : layer.fontDescent();
  layer.pop();
  return measuredAt === size ? reach : (reach * size) / measuredAt;
}

function textAscentOnLayerV1(layer) {
  return fontReachOnLayerV1(layer, true);
}

function textDescentOnLayerV1(layer) {
  return fontReachOnLayerV1(layer, false);
}

// How much of a text lies before the point that it is aligned to.
function shareBeforeV1(alignment) {
  if (alignment === CENTER) return 0.5;
  return alignment === RIGHT || alignment === BOTTOM ? 1 : 0;
}

// A loaded font is aligned by its ascent and descent.
function dropToBaselineOnLayerV1(layer, vertical) {
  if (vertical === BASELINE) return 0;
  if (vertical === BOTTOM) return -textDescentOnLayerV1(layer);
  return textAscentOnLayerV1(layer) * (1 - shareBeforeV1(vertical));
}

// A word fits only if the space after it does too.
function wrapOnLayerV1(layer, paragraphs, boxWidth) {
  const gap = layer.textWrap() === CHAR ? "" : " ";
  const rows = [];
  for (const paragraph of paragraphs) {
    let row = "";
    for (const piece of paragraph.split(gap)) {
      if (row !== "" && layer.fontWidth(row + piece + gap) > boxWidth) {
        rows.push(row.trim());
        row = "";
      }
      row += piece + gap;
    }
    rows.push(row.trim());
  }
  return rows;
}

function textOnLayerV1(layer, value, x, y, boxWidth = null, boxHeight = null) {
  if (value === undefined) return;
  const alignment = layer.textAlign();
  const isFromFile = layer.textFont().isFromFile;
  const leading = textLeadingOnLayerV1(layer);
  const share = shareBeforeV1(alignment.vertical);
  const vertical = alignment.vertical;
  let rows = String(value).split("\n");
  let highest = -Infinity;
  let lowest = Infinity;
  if (boxWidth !== null) {
    const centring = layer.rectMode() === CENTER ? 0.5 : 0;
    rows = wrapOnLayerV1(layer, rows, boxWidth);
    x += boxWidth * (shareBeforeV1(alignment.horizontal) - centring);
    if (boxHeight !== null) {
      const ascent = textAscentOnLayerV1(layer);
      const boxTop = y - boxHeight * centring;
      y = boxTop + boxHeight * share;
      highest = boxTop + ascent * share;
      lowest = vertical === CENTER ? boxTop + boxHeight - ascent / 2 : y + boxHeight - ascent;
    }
  }
  const drop = isFromFile ? dropToBaselineOnLayerV1(layer, vertical) : 0;
  const hangs = boxWidth !== null && vertical === BASELINE;
  layer.textAlign(alignment.horizontal, isFromFile ? BASELINE : hangs ? TOP : vertical);
  y -= (rows.length - 1) * leading * share;
  for (const row of rows) {
    if (y >= highest && y < lowest) layer.text(row, x, y + drop);
    y += leading;
  }
  layer.textAlign(alignment.horizontal, vertical);
}
