// Change a number and save: the sketch follows while it runs.

let diameter = 80;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(246, 242, 233);
    noStroke();
    fill(226, 92, 70);
    circle(width / 2 + 200 * sin(frameCount / 40), height / 2, diameter);

    fill(44, 62, 92);
    circle(mouseX, mouseY, if mouseIsPressed { 40 } else { 16 });
}
