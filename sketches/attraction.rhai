// Forces: Planets orbit a sun that pulls on each of them.
// Drag the sun, and the planets follow. Try a larger `strength`.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";
const SKY = "#5b9bd5";

let strength = 1;
let sun;
let planets = [];

fn setup() {
    createCanvas(640, 360);
    background(PAPER);
    sun = Mover(width / 2, height / 2, 40);
    sun.radius = 26;
    for i in 0..6 {
        let offset = Vector.fromAngle(i * 2.4, 55 + i * 20);
        let planet = Mover(sun.position.x + offset.x, sun.position.y + offset.y);
        // Moving sideways is what keeps it from falling in.
        planet.velocity = offset.copy().rotate(HALF_PI).setMag(1.6 + i * 0.25);
        planet.topSpeed = 4;
        planets.push(planet);
    }
}

fn draw() {
    // A see-through background leaves trails.
    background(246, 242, 233, 50);

    noStroke();
    for (planet, i) in planets {
        sun.attract(planet, strength);
        planet.update();
        fill([CORAL, TEAL, SKY][i % 3]);
        circle(planet.position.x, planet.position.y, 14);
    }

    sun.draggable();
    stroke(INK);
    strokeWeight(2);
    fill(GOLD);
    circle(sun.position.x, sun.position.y, 2 * sun.radius);
}
