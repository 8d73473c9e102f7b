// Columns of changing letters rain down the screen.
const fontSize = 14;
let streams = [];

function randomGlyph() {
    return String.fromCharCode(floor(random(48, 91)));
}

class Stream {
    constructor(x) {
        this.x = x;
        this.y = random(height);
        this.speed = random(2, 7);
        this.glyphs = [];
        let count = floor(random(14, 30));
        for (let i = 0; i < count; i++) {
            this.glyphs.push({ letter: randomGlyph(), period: floor(random(4, 25)) });
        }
    }

    update() {
        this.y = (this.y + this.speed) % height;
        for (let glyph of this.glyphs) {
            if (frameCount % glyph.period === 0) {
                glyph.letter = randomGlyph();
            }
        }
    }

    show() {
        this.glyphs.forEach((glyph, i) => {
            if (i === 0) {
                fill(220, 255, 220);
            } else {
                fill(40, 230, 90, map(i, 0, this.glyphs.length, 255, 30));
            }
            text(glyph.letter, this.x, (this.y - i * fontSize + height) % height);
        });
    }
}

function setup() {
    createCanvas(800, 560);
    background(0);
    textFont("monospace");
    textSize(fontSize);
    textAlign(CENTER, CENTER);
    noStroke();
    for (let x = 7; x < width; x += fontSize) {
        streams.push(new Stream(x));
    }
}

function draw() {
    background(0, 170);
    for (let stream of streams) {
        stream.update();
        stream.show();
    }
}
