//! A bob on a rigid arm.

use glam::DVec3;

use super::Spin;

/// Angles are measured from straight down, towards the right.
#[derive(Clone, Copy, Debug)]
pub struct Pendulum {
    pub pivot: DVec3,
    pub length: f64,
    pub spin: Spin,
}

impl Pendulum {
    pub fn bob(self) -> DVec3 {
        let (sin, cos) = self.spin.angle.sin_cos();
        self.pivot + DVec3::new(sin, cos, 0.0) * self.length
    }

    /// Swings on, and returns the angular acceleration. An arm of no length has none.
    pub fn step(&mut self, gravity: f64, damping: f64) -> f64 {
        let acceleration = if self.length == 0.0 { 0.0 } else { -(gravity / self.length) * self.spin.angle.sin() };
        self.spin.step(acceleration);
        self.spin.velocity *= damping;
        acceleration
    }

    /// For a bob of mass 1.
    pub fn kinetic_energy(self) -> f64 {
        (self.length * self.spin.velocity).powi(2) / 2.0
    }

    /// For a bob of mass 1, counted from where it hangs straight down.
    pub fn potential_energy(self, gravity: f64) -> f64 {
        gravity * self.length * (1.0 - self.spin.angle.cos())
    }

    /// Holds the arm still, pointing at `target`.
    pub fn point_at(&mut self, target: DVec3) {
        let arm = (target - self.pivot) * self.length.signum();
        self.spin = Spin { angle: arm.x.atan2(arm.y), velocity: 0.0 };
    }
}
