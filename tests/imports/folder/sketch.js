let swarm, photo;

async function setup() {
  createCanvas(120, 80);
  photo = await loadImage("sample.png");
  swarm = new Swarm();
}

function draw() {
  background(230);
  image(photo, 0, 0);
  swarm.add(); // One more each frame.
  swarm.run();
}
