// Oscillation: Three simple waves add up to a complicated one.
// Change a wave's numbers, or add a fourth to the list.

const PAPER = "#f6f2e9";
const INK = "#2c3e5c";
const CORAL = "#e25c46";
const TEAL = "#3a9c92";
const GOLD = "#f2b13c";

let waves = [
    #{ amplitude: 50, wavelength: 420, speed: 0.02, shade: CORAL },
    #{ amplitude: 28, wavelength: 170, speed: -0.03, shade: TEAL },
    #{ amplitude: 14, wavelength: 75, speed: 0.06, shade: GOLD },
];

fn setup() {
    createCanvas(640, 360);
}

fn draw() {
    background(PAPER);
    noStroke();
    for x in range(0, width, 3) {
        let sum = 0;
        for wave in waves {
            let y = wave.amplitude * sin(TWO_PI * x / wave.wavelength + frameCount * wave.speed);
            fill(wave.shade);
            circle(x, 75 + y, 4);
            sum += y;
        }
        fill(INK);
        circle(x, 245 + sum, 8);
    }
}
