createCanvas(300, 120);
background(255); noFill(); strokeWeight(3); strokeCap(SQUARE);
let c = drawingContext;
c.setLineDash([14, 6]); rect(8, 8, 43, 41); triangle(68, 50, 90, 10, 112, 44);
// An odd list with an offset, dots, and caps and joins.
c.setLineDash([9, 3, 3]); c.lineDashOffset = -5; rect(128, 8, 43, 41); c.lineDashOffset = 0;
strokeWeight(6); strokeCap(ROUND); c.setLineDash([0, 11]); line(188, 10, 232, 20); point(190, 45);
strokeCap(PROJECT); line(200, 32, 232, 50);
strokeJoin(ROUND); c.setLineDash([26, 14]); quad(250, 10, 290, 14, 286, 50, 252, 44); strokeJoin(MITER);
// A hairline, a stretched pen, and caps that overlap.
strokeWeight(1); strokeCap(ROUND); c.setLineDash([5, 5]); line(10, 70, 50, 110); line(10, 116, 110, 116);
push(); translate(90, 90); scale(3, 1.5); c.setLineDash([4, 3]); rect(-7, -12, 14, 24); pop();
stroke(0, 120); strokeWeight(10); c.setLineDash([4, 7]); line(130, 72, 170, 108);
// A corner that a dash goes round, of a shape that is mostly out of sight, and dashes too fine to see.
stroke(0); strokeWeight(5); strokeCap(SQUARE); c.setLineDash([17, 6]); c.lineDashOffset = 8; rect(250, 75, 4600, 2300);
c.setLineDash([0.05, 0.15]); line(190, 90, 235, 90);
