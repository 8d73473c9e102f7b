createCanvas(240, 120);
background(230); noStroke();
let c = drawingContext;
let g = c.createLinearGradient(8, 8, 30, 22);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
// Hard stops, at the ends too.
g = c.createLinearGradient(46, 0, 74, 0);
g.addColorStop(0, "black"); g.addColorStop(0, "gold"); g.addColorStop(0.5, "red"); g.addColorStop(0.5, "teal");
g.addColorStop(0.75, "white"); g.addColorStop(1, "navy"); g.addColorStop(1, "lime"); c.fillStyle = g; rect(40, 0, 40, 40);
g = c.createLinearGradient(0, 0, 0, 40);
g.addColorStop(0.2, "rgba(255, 0, 0, 0)"); g.addColorStop(0.8, "rgba(0, 0, 255, 0.8)"); c.fillStyle = g; rect(80, 0, 40, 40);
// One stop, none, no length, and equal circles.
g = c.createLinearGradient(120, 0, 160, 0); g.addColorStop(0.5, "green"); c.fillStyle = g; rect(120, 0, 20, 40);
c.fillStyle = c.createLinearGradient(0, 0, 200, 0); rect(140, 0, 20, 40);
g = c.createLinearGradient(170, 20, 170, 20);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(160, 0, 20, 40);
g = c.createRadialGradient(190, 20, 6, 190, 20, 6);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(180, 0, 20, 40);
g = c.createConicGradient(1, 218, 22);
g.addColorStop(0, "red"); g.addColorStop(0.3, "yellow"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(200, 0, 40, 40);
// About one centre and off it, growing and shrinking, and touching from within.
translate(0, 40); g = c.createRadialGradient(20, 20, 4, 20, 20, 18);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(40, 0); g = c.createRadialGradient(20, 20, 18, 20, 20, 0);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(40, 0); g = c.createRadialGradient(14, 12, 2, 20, 20, 18);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(40, 0); g = c.createRadialGradient(20, 20, 18, 14, 12, 2);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(40, 0); g = c.createRadialGradient(8, 20, 2, 20, 20, 14);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(40, 0); g = c.createRadialGradient(20, 20, 14, 20, 8, 2);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
// Cones, a strip, and gradients that are turned, sheared and mirrored.
translate(-200, 40); g = c.createRadialGradient(12, 12, 2, 27, 25, 9);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(40, 0); g = c.createRadialGradient(27, 25, 9, 12, 12, 2);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(40, 0); g = c.createRadialGradient(10, 12, 7, 30, 25, 7);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; rect(0, 0, 40, 40);
translate(60, 20); g = c.createConicGradient(-0.5, 0, 0);
g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g;
push(); scale(-2, 1); rect(-10, -20, 20, 40); pop();
translate(60, 0); g = c.createRadialGradient(0, 0, 0, 0, 0, 1);
g.addColorStop(0, "white"); g.addColorStop(1, "rgba(0, 90, 0, 0)"); c.fillStyle = g;
rotate(0.2); shearX(0.5); scale(26, 12); rect(-1.1, -1.1, 2.2, 2.2);
