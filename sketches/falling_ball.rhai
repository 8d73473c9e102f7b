// Forces: A ball that falls until the floor or the ceiling stops it.
// Click to turn gravity upside down.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const FAINT = "#e2daca";
const CORAL = "#e25c46";

let gravity = 0.2;

// An object written out in full: its fields, then its methods.
let ball = #{
    y: 60,
    speed: 0,
    radius: 24,
    update: || {
        this.speed += gravity;
        this.y += this.speed;
        if this.y < this.radius || this.y > height - this.radius {
            this.y = constrain(this.y, this.radius, height - this.radius);
            this.speed = 0;
        }
    },
    show: || {
        stroke(INK);
        strokeWeight(2);
        fill(CORAL);
        circle(width / 2, this.y, 2 * this.radius);
    },
};

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);

    // A big arrow that points the way things fall.
    let tip = if gravity > 0 { 60 } else { -60 };
    noStroke();
    fill(FAINT);
    rect(300, 180, 40, -tip);
    triangle(270, 180, 370, 180, 320, 180 + tip);

    ball.update();
    ball.show();
}

fn mousePressed() {
    gravity = -gravity;
}
