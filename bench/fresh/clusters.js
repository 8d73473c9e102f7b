// k-means gathers drifting points round twelve centres.
let points = [];
let centres = [];

const gap = (a, b) => a.reduce((sum, value, axis) => sum + (value - b[axis]) ** 2, 0);

function setup() {
  createCanvas(600, 600);
  colorMode(HSB);
  noStroke();
  points = Array.from({ length: 3000 }, () => [random(width), random(height)]);
  centres = points.slice(0, 12).map(point => [...point]);
}

function draw() {
  let groups;
  for (let round = 0; round < 4; round++) {
    groups = centres.map(() => []);
    for (const point of points) {
      const gaps = centres.map(centre => gap(point, centre));
      groups[gaps.indexOf(Math.min(...gaps))].push(point);
    }
    centres = groups.map((group, i) =>
      group.length ? [0, 1].map(axis => group.reduce((sum, point) => sum + point[axis], 0) / group.length) : centres[i]);
  }
  background(10);
  groups.forEach((group, i) => {
    fill(i * 30, 70, 95);
    for (const point of group) {
      square(point[0], point[1], 3);
      point[0] += random(-1, 1);
    }
  });
}
