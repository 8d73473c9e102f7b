// Each of 200 networks, with 5 inputs and 2 outputs, predicts once a frame. Nothing is drawn.
let brains = [];
let total = 0;

function setup() {
  for (let i = 0; i < 200; i++) {
    brains.push(ml5.neuralNetwork({ inputs: 5, outputs: 2, task: 'regression', neuroEvolution: true }));
  }
}

function draw() {
  for (const brain of brains) {
    total += brain.predictSync([total % 1, 0.2, -0.4, 0.6, 0.1])[0].value;
  }
}
