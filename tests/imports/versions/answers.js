// Run with `--lib p5v1`, beside the bundled LiberationSerif-Regular.ttf as serif.ttf.
let serif;
let hue = "mine";
const fixed = numbers => numbers.map(number => number.toFixed(1)).join(" ");

function preload() {
  serif = loadFont("serif.ttf", font => console.log(font === serif));
  console.log("loading");
}

function setup() {
  createCanvas(100, 100);
  textFont(serif, 20);
  const fontWidth = textWidth(" ");
  console.log(fixed([fontWidth, textWidth(" one "), textAscent(), textDescent(), textLeading()]));
  const layer = createGraphics(10, 10);
  layer.textFont(serif, 40);
  console.log(fixed([layer.textWidth(" ")]));

  textAlign(CENTER, CENTER);
  const bounds = serif.textBounds("Hi y", 10, 50, 40);
  console.log(fixed([bounds.x, bounds.y, bounds.w, bounds.h, bounds.advance]));
  const points = serif.textToPoints("HN o\nE", 10, 50, 80, { sampleFactor: 0.2 });
  console.log(points.length, [3, 40, 150].map(i => [points[i].x, points[i].y, points[i].alpha].map(n => round(n)).join()).join(" "));
  console.log(serif.textToPoints("L", 0, 0, 200, { sampleFactor: 0.05, simplifyThreshold: 0.1 }).length);

  const ink = color(10.4, 20, 30, 51);
  console.log(ink.levels.join(), fixed([ink._array[3]]), ink.toString(), ink.toString("rgb"), str(createVector(1, 2)));
  colorMode(HSB, 255);
  console.log(fixed([saturation(color("#c89696")), alpha(color("red")), red(color("hsb(20, 100%, 50%)"))]), hue);
  console.log(lerpColor(color("white"), color("blue"), 0.4).levels.join());

  console.log(join(reverse(concat(trim([" a", "b "]), split("c,d", ","))), "-"), LEFT_ARROW + 1);
  const counts = createNumberDict({ a: 1, b: 5 });
  counts.add("a", 2);
  console.log(counts.size(), counts.get("a"), counts.maxValue());
}

function draw() {
  console.log(frameCount, key, isKeyPressed);
}

function touchStarted() {
  console.log("touched");
}
