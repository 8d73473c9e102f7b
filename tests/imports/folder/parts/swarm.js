/* A swarm that thins out. */
class Swarm {
  constructor() { this.bees = []; }
  add() { this.bees.push({ at: createVector(60, 40), speed: p5.Vector.random2D(), life: random(20, 60) }); }
  run() {
    for (let bee of this.bees) {
      bee.at.add(p5.Vector.mult(bee.speed, 2));
      circle(bee.at.x, bee.at.y, 8, 8);
    }
    this.bees = this.bees.filter(bee => --bee.life > 0);
  }
}
