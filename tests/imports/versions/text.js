// Run with `--lib p5v1`, beside the bundled LiberationSerif-Regular.ttf as serif.ttf.
let serif;

function preload() {
  serif = loadFont("serif.ttf");
}

function setup() {
  createCanvas(480, 400);
  background(255);
  textFont(serif, 30);
  [[LEFT, BASELINE], [LEFT, TOP], [CENTER, CENTER], [RIGHT, BOTTOM]].forEach(([horizontal, vertical], i) => {
    textAlign(horizontal, vertical);
    text("Hold\non", 20 + i * 130, 80);
    text("one line in nine is hidden on high hills", 5 + i * 120, 190, 110, 130);
  });
}
