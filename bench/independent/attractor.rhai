// A strange attractor, plotted in dots, slowly changes shape.
let a = -1.7;
let b = 1.3;
let c = -0.9;
let d = -1.2;

fn setup() {
    createCanvas(600, 600);
    background(9, 9, 15);
}

fn draw() {
    background(9, 9, 15, 25);
    translate(width / 2, height / 2);
    noStroke();
    let drift = sin(frameCount * 0.02) * 0.1;
    for orbit in 0..200 {
        let x = random(-1, 1);
        let y = random(-1, 1);
        for i in 0..20 {
            let nx = sin((a + drift) * y) + c * cos(a * x);
            let ny = sin(b * x) + d * cos((b - drift) * y);
            let jump = dist(x, y, nx, ny);
            x = nx;
            y = ny;
            if i >= 4 {
                fill(map(jump, 0, 4, 60, 255), 140, 255, 150);
                circle(x * 130, y * 130, 2);
            }
        }
    }
}
