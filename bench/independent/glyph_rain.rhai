// Columns of changing letters rain down the screen.
const fontSize = 14;
let streams = [];

fn randomGlyph() {
    return char(floor(random(48, 91)));
}

fn Stream.constructor(x) {
    this.x = x;
    this.y = random(height);
    this.speed = random(2, 7);
    this.glyphs = [];
    let count = floor(random(14, 30));
    for i in 0..count {
        this.glyphs.push(#{ letter: randomGlyph(), period: floor(random(4, 25)) });
    }
}

fn Stream.update() {
    this.y = (this.y + this.speed) % height;
    for glyph in this.glyphs {
        if frameCount % glyph.period == 0 {
            glyph.letter = randomGlyph();
        }
    }
}

fn Stream.show() {
    this.glyphs.forEach(|glyph, i| {
        if i == 0 {
            fill(220, 255, 220);
        } else {
            fill(40, 230, 90, map(i, 0, this.glyphs.length, 255, 30));
        }
        text(glyph.letter, this.x, (this.y - i * fontSize + height) % height);
    });
}

fn setup() {
    createCanvas(800, 560);
    background(0);
    textFont("monospace");
    textSize(fontSize);
    textAlign(CENTER, CENTER);
    noStroke();
    for x in range(7, width, fontSize) {
        streams.push(Stream(x));
    }
}

fn draw() {
    background(0, 170);
    for stream in streams {
        stream.update();
        stream.show();
    }
}
