// Run with `--lib p5v1`.
function setup() {
  createCanvas(300, 200);
  background(230);
  strokeWeight(3);
  strokeJoin(ROUND);
  beginShape();
  for (const [x, y] of [[20, 20], [80, 15], [90, 80], [50, 50], [15, 85]]) curveVertex(x, y);
  endShape(CLOSE);

  beginShape();
  vertex(110, 10);
  vertex(190, 10);
  vertex(190, 90);
  vertex(110, 90);
  beginContour();
  vertex(130, 30);
  vertex(130, 70);
  vertex(170, 70);
  endContour();
  endShape();

  beginShape();
  vertex(210, 90);
  curveVertex(220, 20);
  curveVertex(250, 70);
  vertex(280, 20);
  vertex(290, 90);
  endShape();

  noStroke();
  [QUAD_STRIP, QUADS, TRIANGLES, TRIANGLE_STRIP].forEach((kind, row) => {
    beginShape(kind);
    for (let i = 0; i < 12; i++) {
      fill(i * 20, 255 - i * 20, row * 80);
      const isLow = kind === QUADS ? i % 4 === 1 || i % 4 === 2 : i % 2 === 1;
      vertex(10 + floor(i / 2) * 55, 105 + row * 24 + (isLow ? 20 : 0));
    }
    endShape();
  });
}
