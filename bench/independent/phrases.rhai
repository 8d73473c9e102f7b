// Random letters evolve towards a sentence.
const goal = "seven slow herons wade across the misty river at dawn";
const alphabet = "abcdefghijklmnopqrstuvwxyz ";
const mutationRate = 0.01;
let population = [];
let generation = 0;

fn randomLetter() {
    return alphabet.charAt(floor(random(alphabet.length)));
}

fn Guess.constructor(letters) {
    this.letters = letters;
    this.phrase = letters.join("");
    this.fitness = 0;
}

fn Guess.judge() {
    let right = 0;
    for i in 0..goal.length {
        if this.phrase.charAt(i) == goal.charAt(i) {
            right += 1;
        }
    }
    this.fitness = pow(right / goal.length, 2);
}

fn Guess.mate(partner) {
    let letters = [];
    let cut = floor(random(goal.length));
    for i in 0..goal.length {
        if random() < mutationRate {
            letters.push(randomLetter());
        } else if i < cut {
            letters.push(this.letters[i]);
        } else {
            letters.push(partner.letters[i]);
        }
    }
    return Guess(letters);
}

fn pickParent() {
    let a = random(population);
    let b = random(population);
    return if a.fitness > b.fitness { a } else { b };
}

fn setup() {
    createCanvas(640, 400);
    textFont("monospace");
    for i in 0..2500 {
        let letters = [];
        for j in 0..goal.length {
            letters.push(randomLetter());
        }
        population.push(Guess(letters));
    }
}

fn draw() {
    let total = 0;
    for guess in population {
        guess.judge();
        total += guess.fitness;
    }
    population.sort(|a, b| b.fitness - a.fitness);
    background(250);
    noStroke();
    fill(20);
    textSize(18);
    text(population[0].phrase, 20, 40);
    textSize(13);
    text(`generation ${generation}, average fitness ${nf(total / population.length, 1, 4)}`, 20, 70);
    fill(110);
    for i in 1..=18 {
        text(population[i].phrase, 20, 90 + i * 16);
    }
    let children = [];
    for i in 0..population.length {
        children.push(pickParent().mate(pickParent()));
    }
    population = children;
    generation += 1;
}
