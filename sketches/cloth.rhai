// Soft bodies: A cloth of knots and threads hangs in the wind.
// Drag across it to stir it. The slider sets the wind.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const GOLD = "#f2b13c";
const COLUMNS = 36;
const ROWS = 22;
const GAP = 11;

let physics;
let rows = [];
let wind;

fn setup() {
    createCanvas(640, 360);
    physics = VerletPhysics2D();
    physics.addBehavior(GravityBehavior(Vec2D(0, 0.15)));
    physics.setDrag(0.01);
    for y in 0..ROWS {
        rows.push([]);
        for x in 0..COLUMNS {
            let knot = VerletParticle2D(110 + x * GAP, 30 + y * GAP);
            physics.addParticle(knot);
            rows[y].push(knot);
            if x > 0 {
                physics.addSpring(VerletSpring2D(knot, rows[y][x - 1], GAP, 0.8));
            }
            if y > 0 {
                physics.addSpring(VerletSpring2D(knot, rows[y - 1][x], GAP, 0.8));
            } else if x % 7 == 0 {
                knot.lock();
            }
        }
    }
    createSpan("Wind");
    wind = createSlider(-0.3, 0.3, 0.1, 0.01);
}

fn draw() {
    for knot in physics.particles {
        let gust = noise(knot.x / 120 - frameCount / 40, knot.y / 120);
        knot.addForce(Vec2D(wind.value() * gust * gust * 2, 0));
        if mouseIsPressed && dist(knot.x, knot.y, mouseX, mouseY) < 30 {
            knot.addForce(Vec2D(mouseX - pmouseX, mouseY - pmouseY));
        }
    }
    physics.update();

    background(PAPER);
    noStroke();
    for y in 1..ROWS {
        for x in 1..COLUMNS {
            let a = rows[y - 1][x - 1];
            let b = rows[y - 1][x];
            let c = rows[y][x];
            let d = rows[y][x - 1];
            fill([FAINT, GOLD, CORAL][floor((x - 1) / 5) % 2 + floor((y - 1) / 3) % 2]);
            quad(a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
        }
    }
    fill(INK);
    for x in range(0, COLUMNS, 7) {
        circle(rows[0][x].x, rows[0][x].y, 8);
    }
}
