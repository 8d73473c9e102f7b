//! Hooke's law.

use glam::DVec3;

use crate::math::scalar::constrain;
use crate::math::vector::normalize;

#[derive(Clone, Copy, Debug)]
pub struct Spring {
    pub rest_length: f64,
    pub stiffness: f64,
}

impl Spring {
    /// The force on a bob that is `offset` from the other end. Right on that end, there is none.
    pub fn force(self, offset: DVec3) -> DVec3 {
        normalize(offset) * (-self.stiffness * (offset.length() - self.rest_length))
    }

    /// What it stores when its ends are `offset` apart.
    pub fn energy(self, offset: DVec3) -> f64 {
        self.stiffness * (offset.length() - self.rest_length).powi(2) / 2.0
    }

    /// The nearest offset with a length in bounds, if this one's is not. A bob on the anchor goes down.
    pub fn constrained(offset: DVec3, shortest: f64, longest: f64) -> Option<DVec3> {
        let length = offset.length();
        (length < shortest || length > longest)
            .then(|| offset.try_normalize().unwrap_or(DVec3::Y) * constrain(length, shortest, longest))
    }
}
