//! Learning from examples in shuffled batches. It can pause after any example, so frames go on meanwhile.

use super::{Activation, Model, Optimizer, Table, encode};
use crate::math::Random;

/// The measure of how wrong an answer is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Loss {
    /// For a last layer of softmax or sigmoid.
    CrossEntropy,
    MeanSquaredError,
}

impl Loss {
    /// The loss, and its slopes along the sums of the last layer.
    fn measure(self, activation: Activation, outputs: &[f64], targets: &[f64]) -> (f64, Vec<f64>) {
        let pairs = outputs.iter().zip(targets);
        match self {
            Self::CrossEntropy => {
                const LEAST_CHANCE: f64 = 1e-7;
                let total: f64 = outputs.iter().sum();
                let chance = (outputs[largest(targets)] / total).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
                // The logarithm's slope cancels against the activation's, so a tiny chance divides nothing.
                let rest = |output: f64| if activation == Activation::Sigmoid { 1.0 - output } else { 1.0 };
                (-libm::log(chance), pairs.map(|(&output, target)| (output / total - target) * rest(output)).collect())
            }
            Self::MeanSquaredError => {
                let count = outputs.len() as f64;
                let mut slopes: Vec<_> = pairs.map(|(output, target)| output - target).collect();
                let loss = slopes.iter().map(|miss| miss * miss).sum::<f64>() / count;
                slopes.iter_mut().for_each(|miss| *miss *= 2.0 / count);
                activation.chain(outputs, &mut slopes);
                (loss, slopes)
            }
        }
    }
}

/// The position of the first of the largest.
fn largest(numbers: &[f64]) -> usize {
    (0..numbers.len()).fold(0, |best, index| if numbers[index] > numbers[best] { index } else { best })
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub epochs: usize,
    pub batch_size: usize,
    pub learning_rate: f64,
    /// The share of the examples, the last ones, that is only used for testing.
    pub validation_split: f64,
    pub shuffles: bool,
}

impl Schedule {
    /// How many of the examples are learnt from.
    pub fn taught(&self, examples: usize) -> usize {
        (examples as f64 * (1.0 - self.validation_split)) as usize
    }
}

/// How well some examples were answered.
#[derive(Clone, Copy, Default, Debug)]
pub struct Score {
    pub count: usize,
    total_loss: f64,
    right: usize,
}

impl Score {
    pub fn loss(self) -> f64 {
        self.total_loss / self.count as f64
    }

    pub fn accuracy(self) -> f64 {
        self.right as f64 / self.count as f64
    }
}

/// One pass through all the examples.
#[derive(Clone, Copy, Default, Debug)]
pub struct Epoch {
    /// From 0.
    pub number: usize,
    pub taught: Score,
    pub validation: Score,
}

#[derive(Clone)]
pub struct Training {
    schedule: Schedule,
    loss: Loss,
    random: Random,
    /// The positions of the examples: those that are taught, then those for validation.
    order: Vec<usize>,
    epoch: Epoch,
    /// Summed over the batch so far.
    gradient: Vec<f64>,
}

impl Training {
    /// What an example costs besides its weights, counted in weights.
    const EXAMPLE_WORK: usize = 100;

    /// At least one of the `examples` must be taught.
    pub fn new(schedule: Schedule, loss: Loss, model: &Model, examples: usize, random: Random) -> Self {
        let (order, gradient) = ((0..examples).collect(), vec![0.0; model.weights.len()]);
        Self { schedule, loss, random, order, epoch: Epoch::default(), gradient }
    }

    pub fn is_finished(&self) -> bool {
        self.epoch.number >= self.schedule.epochs
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.order[..]) + size_of_val(&self.gradient[..])
    }

    /// Goes on until an epoch ends or the `work` is spent. An example costs about one for each weight.
    pub fn advance(
        &mut self,
        model: &mut Model,
        optimizer: &mut Optimizer,
        table: &Table,
        work: &mut usize,
    ) -> Option<Epoch> {
        let taught = self.schedule.taught(self.order.len());
        let (mut signals, mut targets) = (Vec::with_capacity(model.signal_count()), Vec::new());
        while *work > 0 {
            *work = work.saturating_sub(model.weights.len() + Self::EXAMPLE_WORK);
            let done = self.epoch.taught.count + self.epoch.validation.count;
            if done == 0 && self.schedule.shuffles {
                self.random.shuffle(&mut self.order[..taught]);
            }
            let (inputs, wanted) = table.example(self.order[done]);
            signals.clear();
            targets.clear();
            encode(&table.inputs, inputs, &mut signals);
            encode(&table.outputs, wanted, &mut targets);

            let outputs = model.forward(&mut signals);
            let (loss, slopes) = self.loss.measure(model.last_layer().activation, outputs, &targets);
            let score = if done < taught { &mut self.epoch.taught } else { &mut self.epoch.validation };
            score.count += 1;
            score.total_loss += loss;
            score.right += usize::from(match *outputs {
                [only] if self.loss == Loss::MeanSquaredError => f64::from(u8::from(only > 0.5)) == targets[0],
                _ => largest(outputs) == largest(&targets),
            });

            if done < taught {
                model.backward(&signals, slopes, &mut self.gradient);
                let in_batch = done % self.schedule.batch_size + 1;
                if in_batch == self.schedule.batch_size || done + 1 == taught {
                    self.gradient.iter_mut().for_each(|slope| *slope /= in_batch as f64);
                    optimizer.step(&mut model.weights, &self.gradient, self.schedule.learning_rate);
                    self.gradient.fill(0.0);
                    *work = work.saturating_sub(model.weights.len());
                }
            }
            if done + 1 == self.order.len() {
                let next = Epoch { number: self.epoch.number + 1, ..Epoch::default() };
                return Some(std::mem::replace(&mut self.epoch, next));
            }
        }
        None
    }
}
