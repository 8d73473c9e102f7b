//! Vector formulas, rounded as toxiclibs rounds them. A zero vector stays zero.

use glam::DVec2;

use crate::math::Random;
use crate::math::sine::{cosine, sine};

pub fn with_length(vector: DVec2, length: f64) -> DVec2 {
    let present = vector.length();
    if present > 0.0 { vector * (length / present) } else { vector }
}

pub fn normalize(vector: DVec2) -> DVec2 {
    with_length(vector, 1.0)
}

pub fn limit(vector: DVec2, most: f64) -> DVec2 {
    if vector.length_squared() > most * most { normalize(vector) * most } else { vector }
}

pub fn rotate(vector: DVec2, radians: f64) -> DVec2 {
    DVec2::new(cosine(radians), sine(radians)).rotate(vector)
}

pub fn interpolate(from: DVec2, to: DVec2, amount: f64) -> DVec2 {
    from + (to - from) * amount
}

/// Unlike `DVec2::clamp`, this takes corners that are the wrong way round.
pub fn constrain(point: DVec2, [low, high]: [DVec2; 2]) -> DVec2 {
    DVec2::select(point.cmplt(low), low, DVec2::select(point.cmpgt(high), high, point))
}

/// A point with both parts between -1 and 1.
pub fn random_in_square(random: &mut Random) -> DVec2 {
    DVec2::new(random.unit(), random.unit()) * 2.0 - 1.0
}
