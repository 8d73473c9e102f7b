const goal = "every frame a little closer to the line";
const letters = "abcdefghijklmnopqrstuvwxyz ";
let population = [];

fn anyLetter() {
    return letters.charAt(floor(random(letters.length)));
}

fn Phrase.constructor(genes) {
    this.genes = genes;
    this.score = 0;
    for i in 0..genes.length {
        if genes[i] == goal.charAt(i) {
            this.score += 1;
        }
    }
}

fn Phrase.cross(partner) {
    let cut = floor(random(this.genes.length));
    let genes = [];
    for i in 0..this.genes.length {
        genes[i] = if i < cut { this.genes[i] } else { partner.genes[i] };
        if random(1) < 0.01 {
            genes[i] = anyLetter();
        }
    }
    return Phrase(genes);
}

fn setup() {
    createCanvas(640, 360);
    for i in 0..4000 {
        let genes = [];
        for j in 0..goal.length {
            genes.push(anyLetter());
        }
        population.push(Phrase(genes));
    }
}

fn draw() {
    let pool = [];
    for phrase in population {
        for i in 0..=phrase.score {
            pool.push(phrase);
        }
    }
    for i in 0..population.length {
        population[i] = random(pool).cross(random(pool));
    }
    population.sort(|a, b| b.score - a.score);
    background(255);
    fill(0);
    for i in 0..20 {
        text(population[i].genes.join("") + " " + population[i].score, 10, 20 + i * 16);
    }
}
