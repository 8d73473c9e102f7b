// Random letters evolve towards a sentence.
const goal = "seven slow herons wade across the misty river at dawn";
const alphabet = "abcdefghijklmnopqrstuvwxyz ";
const mutationRate = 0.01;
let population = [];
let generation = 0;

function randomLetter() {
    return alphabet.charAt(floor(random(alphabet.length)));
}

class Guess {
    constructor(letters) {
        this.letters = letters;
        this.phrase = letters.join("");
        this.fitness = 0;
    }

    judge() {
        let right = 0;
        for (let i = 0; i < goal.length; i++) {
            if (this.phrase.charAt(i) === goal.charAt(i)) {
                right++;
            }
        }
        this.fitness = pow(right / goal.length, 2);
    }

    mate(partner) {
        let letters = [];
        let cut = floor(random(goal.length));
        for (let i = 0; i < goal.length; i++) {
            if (random() < mutationRate) {
                letters.push(randomLetter());
            } else if (i < cut) {
                letters.push(this.letters[i]);
            } else {
                letters.push(partner.letters[i]);
            }
        }
        return new Guess(letters);
    }
}

function pickParent() {
    let a = random(population);
    let b = random(population);
    return a.fitness > b.fitness ? a : b;
}

function setup() {
    createCanvas(640, 400);
    textFont("monospace");
    for (let i = 0; i < 2500; i++) {
        let letters = [];
        for (let j = 0; j < goal.length; j++) {
            letters.push(randomLetter());
        }
        population.push(new Guess(letters));
    }
}

function draw() {
    let total = 0;
    for (let guess of population) {
        guess.judge();
        total += guess.fitness;
    }
    population.sort((a, b) => b.fitness - a.fitness);
    background(250);
    noStroke();
    fill(20);
    textSize(18);
    text(population[0].phrase, 20, 40);
    textSize(13);
    text(`generation ${generation}, average fitness ${nf(total / population.length, 1, 4)}`, 20, 70);
    fill(110);
    for (let i = 1; i <= 18; i++) {
        text(population[i].phrase, 20, 90 + i * 16);
    }
    let children = [];
    for (let i = 0; i < population.length; i++) {
        children.push(pickParent().mate(pickParent()));
    }
    population = children;
    generation++;
}
