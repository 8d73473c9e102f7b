//! What a layer does with its weighted sums.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Activation {
    Linear,
    Relu,
    Sigmoid,
    Tanh,
    Softmax,
}

impl Activation {
    pub const ALL: [Self; 5] = [Self::Linear, Self::Relu, Self::Sigmoid, Self::Tanh, Self::Softmax];

    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Relu => "relu",
            Self::Sigmoid => "sigmoid",
            Self::Tanh => "tanh",
            Self::Softmax => "softmax",
        }
    }

    /// Turns a layer's sums into its outputs.
    pub(super) fn apply(self, sums: &mut [f64]) {
        match self {
            Self::Linear => {}
            Self::Relu => sums.iter_mut().for_each(|sum| *sum = if *sum < 0.0 { 0.0 } else { *sum }),
            Self::Sigmoid => sums.iter_mut().for_each(|sum| *sum = 1.0 / (1.0 + libm::exp(-*sum))),
            Self::Tanh => sums.iter_mut().for_each(|sum| *sum = libm::tanh(*sum)),
            Self::Softmax => {
                // Taking away the largest changes no ratio, and keeps `exp` from overflowing.
                let largest = sums.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                sums.iter_mut().for_each(|sum| *sum = libm::exp(*sum - largest));
                let total: f64 = sums.iter().sum();
                sums.iter_mut().for_each(|sum| *sum /= total);
            }
        }
    }

    /// Turns the loss's slopes along a layer's `outputs` into its slopes along the sums.
    pub(super) fn chain(self, outputs: &[f64], slopes: &mut [f64]) {
        let shared = if self == Self::Softmax { dot(outputs, slopes) } else { 0.0 };
        for (slope, &output) in slopes.iter_mut().zip(outputs) {
            *slope = match self {
                Self::Linear => *slope,
                Self::Relu if output > 0.0 => *slope,
                Self::Relu => 0.0,
                Self::Sigmoid => *slope * output * (1.0 - output),
                Self::Tanh => *slope * (1.0 - output * output),
                Self::Softmax => (*slope - shared) * output,
            };
        }
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
