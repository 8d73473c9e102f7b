// 1,000 tilted boxes tumble into a bin. Nothing is drawn.
const { Engine, Bodies, Composite } = Matter;
let engine;

function setup() {
  engine = Engine.create();
  Composite.add(engine.world, [
    Bodies.rectangle(500, 1050, 1200, 100, { isStatic: true }),
    Bodies.rectangle(-50, 0, 100, 2200, { isStatic: true }),
    Bodies.rectangle(1050, 0, 100, 2200, { isStatic: true }),
  ]);
  for (let row = 0; row < 40; row++) {
    for (let column = 0; column < 25; column++) {
      const x = 25 + column * 39 + (row * 7) % 17;
      Composite.add(engine.world, Bodies.rectangle(x, 980 - row * 30, 20, 20, { angle: (row + column * 3) % 10 / 7 }));
    }
  }
}

function draw() {
  Engine.update(engine);
}
