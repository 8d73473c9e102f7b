createCanvas(240, 120);
background(255); noFill(); strokeWeight(3); strokeCap(SQUARE);
let c = drawingContext;
c.setLineDash([14, 6]);
rect(8, 8, 45, 41, 10); rect(68, 8, 45, 41, 16, 0, 8, 4); ellipse(150, 30, 48, 30); arc(210, 30, 44, 44, 1, 5, PIE);
c.lineDashOffset = -5; circle(30, 90, 42); c.lineDashOffset = 0; bezier(66, 110, 70, 40, 110, 140, 114, 70);
strokeWeight(6); strokeCap(ROUND); c.setLineDash([0, 11]); circle(150, 90, 42);
strokeCap(SQUARE); strokeWeight(16); c.setLineDash([7, 7]); circle(210, 90, 36);
