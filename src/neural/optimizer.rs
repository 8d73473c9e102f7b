//! How weights move, given the slope of the loss along each.

#[derive(Clone)]
pub enum Optimizer {
    GradientDescent,
    /// Kingma and Ba's: each weight moves by a running mean of its slopes, over that of their sizes.
    Adam {
        /// For each weight, the running means of its slope and of the slope's square.
        moments: Vec<[f64; 2]>,
        /// How much of each mean is still the zero that it began as.
        unfilled: [f64; 2],
    },
}

impl Optimizer {
    pub fn adam(weight_count: usize) -> Self {
        Self::Adam { moments: vec![[0.0; 2]; weight_count], unfilled: [1.0; 2] }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::GradientDescent => 0,
            Self::Adam { moments, .. } => size_of_val(&moments[..]),
        }
    }

    pub(super) fn step(&mut self, weights: &mut [f64], gradient: &[f64], learning_rate: f64) {
        const DECAY: [f64; 2] = [0.9, 0.999];
        const EPSILON: f64 = 1e-7;
        let pairs = weights.iter_mut().zip(gradient);
        match self {
            Self::GradientDescent => pairs.for_each(|(weight, slope)| *weight -= learning_rate * slope),
            Self::Adam { moments, unfilled } => {
                *unfilled = [unfilled[0] * DECAY[0], unfilled[1] * DECAY[1]];
                for ((weight, slope), [mean, square]) in pairs.zip(moments) {
                    *mean = *mean * DECAY[0] + slope * (1.0 - DECAY[0]);
                    *square = *square * DECAY[1] + slope * slope * (1.0 - DECAY[1]);
                    let size = (*square / (1.0 - unfilled[1])).sqrt() + EPSILON;
                    *weight -= learning_rate * *mean / (1.0 - unfilled[0]) / size;
                }
            }
        }
    }
}
