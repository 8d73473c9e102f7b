// Prints: Threads of silk ripple in a loop with no seam.
// For a GIF that never jumps: `sketch render silk -o silk.gif --frames 180`.

const LOOP = 180; // frames

let threads = 70;

fn setup() {
    createCanvas(640, 360);
    noiseDetail(2);
}

fn draw() {
    background("#14182b");
    noFill();
    strokeWeight(0.9);
    let sheen = drawingContext.createLinearGradient(40, 0, 600, 0);
    sheen.addColorStop(0, color(58, 156, 146, 0));
    sheen.addColorStop(0.3, color(88, 196, 186, 200));
    sheen.addColorStop(0.7, color(242, 177, 60, 200));
    sheen.addColorStop(1, color(226, 92, 70, 0));
    drawingContext.strokeStyle = sheen;

    // Time goes round a circle in the last two dimensions of the noise.
    let turn = TWO_PI * frameCount / LOOP;
    let z = 1 + 0.5 * cos(turn);
    let w = 1 + 0.5 * sin(turn);
    for i in 0..threads {
        let across = i / threads;
        beginShape();
        for x in range(40, 601, 5) {
            let swell = sin(PI * (x - 40) / 560);
            vertex(x, 130 + 100 * across + 420 * swell * (noise(x / 170, 1.4 * across, z, w) - 0.38));
        }
        endShape();
    }
}
