//! Forces that act on particles in every step.

use glam::DVec2;

use super::vector::{random_in_square, with_length};
use crate::math::Random;

/// Its forces have been scaled by the time step already.
#[derive(Clone, Copy)]
pub enum Behavior {
    Constant(DVec2),
    /// A pull that is `strength` next to the centre, and fades to nothing at `radius`.
    Attraction {
        center: DVec2,
        radius: f64,
        strength: f64,
        jitter: f64,
    },
}

impl Behavior {
    /// `None` for a particle that is out of reach.
    #[inline]
    pub fn force_at(self, position: DVec2, random: &mut Random) -> Option<DVec2> {
        match self {
            Self::Constant(force) => Some(force),
            Self::Attraction { center, radius, strength, jitter } => {
                let (towards, reach) = (center - position, radius * radius);
                (towards.length_squared() < reach).then(|| {
                    let pull = with_length(towards, 1.0 - towards.length_squared() / reach);
                    // Without jitter, the sketch's random numbers are left alone.
                    (if jitter == 0.0 { pull } else { pull + random_in_square(random) * jitter }) * strength
                })
            }
        }
    }
}
