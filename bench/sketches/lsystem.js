const axiom = "X";
let rules = [];

function generate(sentence) {
    let result = "";
    for (let i = 0; i < sentence.length; i++) {
        let letter = sentence[i];
        let replacement = letter;
        for (let rule of rules) {
            if (rule.before == letter) {
                replacement = rule.after;
                break;
            }
        }
        result += replacement;
    }
    return result;
}

function turtle(sentence, len, angle) {
    for (let i = 0; i < sentence.length; i++) {
        let letter = sentence[i];
        if (letter == "F") {
            line(0, 0, 0, -len);
            translate(0, -len);
        } else if (letter == "+") {
            rotate(angle);
        } else if (letter == "-") {
            rotate(-angle);
        } else if (letter == "[") {
            push();
        } else if (letter == "]") {
            pop();
        }
    }
}

function setup() {
    createCanvas(800, 800);
    rules.push({ before: "X", after: "F[+X][-X]F[-FX]+X" });
    rules.push({ before: "F", after: "FF" });
}

function draw() {
    background(250, 245, 230);
    let sentence = axiom;
    for (let i = 0; i < 6; i++) {
        sentence = generate(sentence);
    }
    stroke(30, 100, 40, 180);
    translate(width / 2, height);
    turtle(sentence, 4.5, radians(24 + 4 * sin(frameCount * 0.05)));
}
