// A Markov chain that eats its own words: each frame it learns from its latest pages and writes another.
const SOURCE = `The tide came in over the flats and the birds rose ahead of it in one grey sheet. Nobody in the village
watched, for the boats were late and the lamps had to be lit. A girl on the harbour wall counted the waves, lost her
place, and began again. Her brother said that the sea keeps no count of us, so why should we keep count of the sea?
Later the wind turned, the rain walked up the street from door to door, and the baker set out the morning’s loaves
in the dark. When the boats came home they were low in the water, and the birds came down behind them like snow. `;
const ORDER = 4;
const PAGE = 1800;
let source;
let pages = [];

function setup() {
  createCanvas(640, 480);
  textFont('serif');
  textSize(15);
  source = SOURCE.split('\n').join(' ');
  const ngrams = learn(source + source);
  for (let i = 0; i < 24; i++) pages.push(generate(ngrams));
}

function learn(corpus) {
  const ngrams = {};
  for (let i = 0; i < corpus.length - ORDER; i++) {
    const gram = corpus.substring(i, i + ORDER);
    if (!ngrams[gram]) ngrams[gram] = [];
    ngrams[gram].push(corpus.charAt(i + ORDER));
  }
  return ngrams;
}

function generate(ngrams) {
  let result = source.substring(0, ORDER);
  while (result.length < PAGE) {
    const options = ngrams[result.slice(-ORDER)];
    result += options ? random(options) : ' The ';
  }
  return result;
}

function draw() {
  const page = generate(learn(source + pages.join(' ')));
  pages.push(page);
  pages.shift();

  background(248, 243, 230);
  noStroke();
  let x = 20;
  let y = 30;
  for (const word of page.split(' ')) {
    const w = textWidth(word);
    if (x + w > width - 20) {
      x = 20;
      y += 21;
    }
    fill(word.length > 5 ? color(170, 40, 30) : color(40));
    text(word, x, y);
    x += w + 5;
  }
}
