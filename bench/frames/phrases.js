const goal = "every frame a little closer to the line";
const letters = "abcdefghijklmnopqrstuvwxyz ";
let population = [];

function anyLetter() {
    return letters.charAt(floor(random(letters.length)));
}

class Phrase {
    constructor(genes) {
        this.genes = genes;
        this.score = 0;
        for (let i = 0; i < genes.length; i++) {
            if (genes[i] == goal.charAt(i)) {
                this.score++;
            }
        }
    }

    cross(partner) {
        let cut = floor(random(this.genes.length));
        let genes = [];
        for (let i = 0; i < this.genes.length; i++) {
            genes[i] = i < cut ? this.genes[i] : partner.genes[i];
            if (random(1) < 0.01) {
                genes[i] = anyLetter();
            }
        }
        return new Phrase(genes);
    }
}

function setup() {
    createCanvas(640, 360);
    for (let i = 0; i < 4000; i++) {
        let genes = [];
        for (let j = 0; j < goal.length; j++) {
            genes.push(anyLetter());
        }
        population.push(new Phrase(genes));
    }
}

function draw() {
    let pool = [];
    for (let phrase of population) {
        for (let i = 0; i <= phrase.score; i++) {
            pool.push(phrase);
        }
    }
    for (let i = 0; i < population.length; i++) {
        population[i] = random(pool).cross(random(pool));
    }
    population.sort((a, b) => b.score - a.score);
    background(255);
    fill(0);
    for (let i = 0; i < 20; i++) {
        text(population[i].genes.join("") + " " + population[i].score, 10, 20 + i * 16);
    }
}
