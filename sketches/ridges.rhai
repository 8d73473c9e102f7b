// Prints: Ridges fade into the evening haze, each filled with a gradient.
// Ctrl and an arrow key show the next seed. Try `sketch render ridges -o ridges.pdf --size A3`.

let ridges = 7;
let skies = [["#1d2951", "#f6a97a"], ["#2b5876", "#f7dba7"], ["#43305e", "#f08f87"], ["#16444a", "#e9d8a6"]];

fn setup() {
    createCanvas(640, 360);
    noStroke();
    // As in p5.js, neighbouring seeds start with almost the same number, so skip it.
    random();
    let sky = random(skies);
    let dusk = color(sky[0]);
    let glow = color(sky[1]);

    fadeDown(0, dusk, 230, glow);
    rect(0, 0, width, height);
    drawSun(random(120, 520), random(90, 140));

    for i in 0..ridges {
        let nearness = (i + 1) / ridges;
        let level = lerp(150, 320, nearness);
        let rock = lerpColor(glow, lerpColor(dusk, color(0), 0.45), nearness);
        // Haze lies in the valleys.
        fadeDown(level - 40, rock, level + 90, lerpColor(rock, glow, 0.55 - 0.4 * nearness));
        beginShape();
        for x in range(0, width + 2, 2) {
            vertex(x, level + (40 + 80 * nearness) * (noise(x / (90 + 110 * nearness), 10 * i) - 0.55));
        }
        vertex(width, height);
        vertex(0, height);
        endShape(CLOSE);
    }
}

fn fadeDown(top, upper, bottom, lower) {
    let fade = drawingContext.createLinearGradient(0, top, 0, bottom);
    fade.addColorStop(0, upper);
    fade.addColorStop(1, lower);
    drawingContext.fillStyle = fade;
}

fn drawSun(x, y) {
    let light = drawingContext.createRadialGradient(x, y, 0, x, y, 130);
    light.addColorStop(0.2, color(255, 246, 220));
    light.addColorStop(0.21, color(255, 236, 200, 130));
    light.addColorStop(1, color(255, 236, 200, 0));
    drawingContext.fillStyle = light;
    circle(x, y, 260);
}
