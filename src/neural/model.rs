//! Layers in which every unit hears every unit of the layer before.

use std::f64::consts::TAU;

use super::Activation;
use super::activation::dot;
use crate::math::Random;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    pub activation: Activation,
}

impl Layer {
    /// Biases included.
    pub fn weight_count(self) -> usize {
        (self.inputs + 1).saturating_mul(self.units)
    }
}

#[derive(Clone)]
pub struct Model {
    /// At least one, each with at least one unit.
    layers: Vec<Layer>,
    /// For each layer, a row of `units` weights for each input, then a row of biases.
    pub weights: Vec<f64>,
}

impl Model {
    /// Starts with Glorot's normal weights, cut off at two deviations, and biases of zero.
    pub fn new(layers: Vec<Layer>, random: &mut Random) -> Self {
        let mut weights = Vec::with_capacity(layers.iter().map(|layer| layer.weight_count()).sum());
        for layer in &layers {
            let deviation = (2.0 / (layer.inputs + layer.units) as f64).sqrt();
            let draws = std::iter::repeat_with(|| gaussian(random)).filter(|draw| draw.abs() <= 2.0);
            weights.extend(draws.take(layer.inputs * layer.units).map(|draw| draw * deviation));
            weights.extend(std::iter::repeat_n(0.0, layer.units));
        }
        Self { layers, weights }
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn last_layer(&self) -> Layer {
        self.layers[self.layers.len() - 1]
    }

    /// How many numbers [`Model::forward`] leaves in its `signals`.
    pub fn signal_count(&self) -> usize {
        self.layers[0].inputs + self.layers.iter().map(|layer| layer.units).sum::<usize>()
    }

    /// Given the inputs in `signals`, appends each layer's outputs. Returns those of the last.
    pub fn forward<'a>(&self, signals: &'a mut Vec<f64>) -> &'a [f64] {
        let mut rest = &self.weights[..];
        for layer in &self.layers {
            let (weights, later) = rest.split_at(layer.weight_count());
            let (rows, biases) = weights.split_at(layer.inputs * layer.units);
            let start = signals.len();
            signals.extend_from_slice(biases);
            let (inputs, sums) = signals[start - layer.inputs..].split_at_mut(layer.inputs);
            for (&input, row) in inputs.iter().zip(rows.chunks_exact(layer.units)) {
                add_scaled(sums, row, input);
            }
            layer.activation.apply(sums);
            rest = later;
        }
        &signals[signals.len() - self.last_layer().units..]
    }

    /// Backpropagation: adds to `gradient` the loss's slope along each weight. `signals` are as `forward` left them,
    /// and `slopes` are along the last layer's sums.
    pub(super) fn backward(&self, signals: &[f64], mut slopes: Vec<f64>, gradient: &mut [f64]) {
        let (mut signals_end, mut weights_end) = (signals.len(), self.weights.len());
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            signals_end -= layer.units;
            let inputs = &signals[signals_end - layer.inputs..signals_end];
            let own = weights_end - layer.weight_count()..weights_end;
            weights_end = own.start;
            // A bias is the weight of an input that is always 1.
            for (&input, row) in inputs.iter().chain(&[1.0]).zip(gradient[own.clone()].chunks_exact_mut(layer.units)) {
                add_scaled(row, &slopes, input);
            }
            if let Some(earlier) = self.layers[..depth].last() {
                let rows = self.weights[own].chunks_exact(layer.units).take(layer.inputs);
                slopes = rows.map(|row| dot(row, &slopes)).collect();
                earlier.activation.chain(inputs, &mut slopes);
            }
        }
    }

    /// Takes each weight from `other` on the toss of a coin.
    pub fn cross_with(&mut self, other: &Self, random: &mut Random) {
        for (own, &theirs) in self.weights.iter_mut().zip(&other.weights) {
            if random.unit() < 0.5 {
                *own = theirs;
            }
        }
    }
}

/// The usual mutation of a weight.
pub fn nudged(weight: f64, random: &mut Random) -> f64 {
    (weight + gaussian(random)).clamp(-1.0, 1.0)
}

/// By Box and Muller's method. `Random::gaussian` uses the platform's logarithm.
fn gaussian(random: &mut Random) -> f64 {
    (-2.0 * libm::log(1.0 - random.unit())).sqrt() * libm::cos(TAU * random.unit())
}

fn add_scaled(totals: &mut [f64], terms: &[f64], factor: f64) {
    totals.iter_mut().zip(terms).for_each(|(total, term)| *total += term * factor);
}
