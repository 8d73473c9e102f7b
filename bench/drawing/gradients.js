let xs = [];
let ys = [];

function setup() {
    createCanvas(1280, 720);
    for (let i = 0; i < 2000; i++) {
        xs.push(random(width));
        ys.push(random(height));
    }
    noStroke();
}

function draw() {
    let sky = drawingContext.createLinearGradient(0, 0, 0, 720);
    sky.addColorStop(0, "#102040");
    sky.addColorStop(1, "#e08060");
    drawingContext.fillStyle = sky;
    rect(0, 0, 1280, 720);
    for (let i = 0; i < 2000; i++) {
        let x = xs[i];
        let y = ys[i];
        let glow = drawingContext.createRadialGradient(x - 4, y - 4, 0, x, y, 16);
        glow.addColorStop(0, "#ffffff");
        glow.addColorStop(0.4, "#ffd060");
        glow.addColorStop(1, "rgba(255, 80, 0, 0.2)");
        drawingContext.fillStyle = glow;
        circle(x, y, 32);
    }
}
