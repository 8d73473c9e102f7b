// A cloth of 60 by 60 particles hangs from its top corners. Nothing is drawn.
const { VerletPhysics2D, VerletParticle2D, VerletSpring2D } = toxi.physics2d;
const { GravityBehavior } = toxi.physics2d.behaviors;
const { Vec2D } = toxi.geom;
const SIDE = 60;
let physics;

function setup() {
  physics = new VerletPhysics2D();
  physics.addBehavior(new GravityBehavior(new Vec2D(0, 0.1)));
  const knots = [];
  for (let row = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++) {
      const knot = new VerletParticle2D(column * 8, row * 8);
      physics.addParticle(knot);
      if (column > 0) physics.addSpring(new VerletSpring2D(knots[knots.length - 1], knot, 8, 0.5));
      if (row > 0) physics.addSpring(new VerletSpring2D(knots[knots.length - SIDE], knot, 8, 0.5));
      knots.push(knot);
    }
  }
  knots[0].lock();
  knots[SIDE - 1].lock();
}

function draw() {
  physics.update();
}
