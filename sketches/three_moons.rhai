// Prints: Three moons in three inks, made of nothing but clipped lines.
// For a pen plotter: `sketch render three_moons -o moons.svg --plotter --size A4`.

let spacing = 3.2;
let inks = ["#2c3e5c", "#e25c46", "#3a9c92"];

fn setup() {
    createCanvas(640, 360);
    background("#f6f2e9");
    noFill();
    strokeWeight(0.8);
    for (ink, i) in inks {
        stroke(ink);
        drawMoon(170 + 150 * i, random(150, 210), random(95, 135), 10 * i);
    }
}

fn drawMoon(x, y, radius, depth) {
    push();
    translate(x, y);
    rotate(random(-0.9, 0.9));
    circle(0, 0, 2 * radius + 10);
    clip(|| circle(0, 0, 2 * radius));
    for level in range(-radius - 40, radius + 40, spacing) {
        beginShape();
        for along in range(-radius, radius + 4, 4) {
            vertex(along, level + 70 * (noise(5 + along / 110, 5 + level / 130, depth) - 0.5));
        }
        endShape();
    }
    pop();
}
