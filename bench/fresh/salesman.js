// A population of tours breeds its way towards a short route round some towns.
const TOWNS = 60;
let towns = [];
let tours = [];
let best = { order: [], length: Infinity };

function setup() {
  createCanvas(640, 480);
  for (let i = 0; i < TOWNS; i++) towns.push(createVector(random(width), random(height)));
  const plain = towns.map((town, i) => i);
  for (let i = 0; i < 1200; i++) tours.push(shuffle(plain));
}

function lengthOf(order) {
  let total = 0;
  for (let i = 1; i < order.length; i++) total += towns[order[i - 1]].dist(towns[order[i]]);
  return total;
}

function breed(mother, father) {
  const start = floor(random(TOWNS - 1));
  const child = mother.slice(start, floor(random(start + 1, TOWNS)));
  for (const town of father) {
    if (!child.includes(town)) child.push(town);
  }
  if (random() < 0.3) {
    const i = floor(random(TOWNS));
    const j = floor(random(TOWNS));
    [child[i], child[j]] = [child[j], child[i]];
  }
  return child;
}

function draw() {
  const scored = tours.map(order => ({ order, length: lengthOf(order) }));
  const shortest = Math.min(...scored.map(tour => tour.length));
  if (shortest < best.length) best = scored.find(tour => tour.length === shortest);
  const pick = () => [random(scored), random(scored), random(scored)].reduce((a, b) => (a.length < b.length ? a : b));
  tours = scored.map(() => breed(pick().order, pick().order));

  background(250);
  noFill();
  beginShape();
  best.order.forEach(i => vertex(towns[i].x, towns[i].y));
  endShape();
}
