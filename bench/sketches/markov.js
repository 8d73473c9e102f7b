// A Markov chain learns from a text that keeps changing, and writes more of it.
const syllables = ["ka", "lo", "mi", "né", "ru", "ša", "ti", "vo", "l’", "en", "ar", "ø"];
const order = 3;
let source = "";

function randomWord() {
    let word = "";
    for (let count = floor(random(1, 4)); count > 0; count--) {
        word += random(syllables);
    }
    return word;
}

function learn() {
    let followers = {};
    for (let i = 0; i < source.length - order; i++) {
        let gram = source.substring(i, i + order);
        if (!followers[gram]) {
            followers[gram] = [];
        }
        followers[gram].push(source.charAt(i + order));
    }
    return followers;
}

function compose(followers, length) {
    let result = source.substring(0, order);
    while (result.length < length) {
        let choices = followers[result.slice(-order)];
        result += choices ? random(choices) : " ";
    }
    return result;
}

function commonestWord() {
    let counts = new Map();
    let best = "";
    let most = 0;
    for (let word of source.split(" ")) {
        let count = counts.has(word) ? counts.get(word) + 1 : 1;
        counts.set(word, count);
        if (count > most) {
            best = word;
            most = count;
        }
    }
    return `${best} appears ${most} times`;
}

function setup() {
    createCanvas(640, 400);
    while (source.length < 20000) {
        source = randomWord() + " " + source;
    }
}

function draw() {
    for (let i = 0; i < 200; i++) {
        source = source.substring(source.indexOf(" ") + 1) + randomWord() + " ";
    }
    let rest = compose(learn(), 4000);
    background(250);
    noStroke();
    fill(20);
    textSize(14);
    text(commonestWord(), 20, 30);
    for (let y = 70; y < height; y += 40) {
        text(rest.substring(0, 70), 20, y);
        rest = rest.substring(400);
    }
}
