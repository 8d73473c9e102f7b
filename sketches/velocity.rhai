// Motion: Distance is speed times time, until the finish line stops the sketch.
// Up and Down change the speed and start the run again. So does Space, at the same speed.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let speed = 1.5;
let start = 60;
let finish = 580;
let time = 0;

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    time += 1;
    let distance = speed * time;
    if start + distance >= finish {
        noLoop();
    }

    strokeWeight(4);
    stroke(FAINT);
    line(start, 190, finish, 190);
    stroke(TEAL);
    line(finish, 140, finish, 240);
    stroke(GOLD);
    line(start, 190, start + distance, 190);
    stroke(INK);
    strokeWeight(2);
    fill(CORAL);
    circle(start + distance, 190, 40);

    noStroke();
    fill(INK);
    textSize(16);
    text(`speed ${speed} × time ${time} = distance ${distance}`, 20, 30);
}

fn keyPressed() {
    if keyCode == UP_ARROW { speed = min(speed + 0.5, 10); }
    if keyCode == DOWN_ARROW { speed = max(speed - 0.5, 0.5); }
    if keyCode == UP_ARROW || keyCode == DOWN_ARROW || key == " " {
        time = 0;
        loop();
    }
}
