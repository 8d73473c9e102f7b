//! A round body that forces move.

use glam::{DVec2, DVec3};

use crate::math::vector::{limit, normalize};

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub position: DVec3,
    pub velocity: DVec3,
}

impl Ball {
    pub fn is_finite(self) -> bool {
        self.position.is_finite() && self.velocity.is_finite()
    }

    pub fn step(&mut self, acceleration: DVec3, damping: f64, top_speed: f64) {
        self.velocity = limit((self.velocity + acceleration) * damping, top_speed);
        self.position += self.velocity;
    }

    /// Puts the rim back inside an area that starts at (0, 0), and turns outward motion round.
    pub fn bounce_inside(&mut self, area: DVec2, radius: f64, bounce: f64) {
        for axis in 0..2 {
            // A ball too large for the area rests in the middle.
            let margin = radius.min(area[axis] / 2.0);
            let inside = self.position[axis].max(margin).min(area[axis] - margin);
            if (self.position[axis] - inside) * self.velocity[axis] > 0.0 {
                self.velocity[axis] *= -bounce;
            }
            self.position[axis] = inside;
        }
    }

    /// Brings a centre that has left the area in again at the opposite side.
    pub fn wrap(&mut self, area: DVec2, margin: f64) {
        for axis in 0..2 {
            if !(-margin..=area[axis] + margin).contains(&self.position[axis]) {
                self.position[axis] = (self.position[axis] + margin).rem_euclid(area[axis] + 2.0 * margin) - margin;
            }
        }
    }

    /// Parts two balls whose centres are nearer than `reach`, and tells whether they were. Masses are positive.
    pub fn collide(&mut self, other: &mut Self, masses: [f64; 2], reach: f64, bounce: f64) -> bool {
        let apart = other.position - self.position;
        let overlap = reach - apart.length();
        if overlap <= 0.0 || overlap.is_nan() {
            return false;
        }
        let normal = apart.try_normalize().unwrap_or(DVec3::X);
        // The lighter ball gives way more, which keeps the momentum and the centre of mass.
        let share = if masses[0] == masses[1] { 0.5 } else { 1.0 / (1.0 + masses[0] / masses[1]) };
        let kick = (1.0 + bounce) * (self.velocity - other.velocity).dot(normal).max(0.0);
        for (ball, along) in [(self, normal * -share), (other, normal * (1.0 - share))] {
            ball.position += along * overlap;
            ball.velocity += along * kick;
        }
        true
    }
}

/// An angle and how fast it changes.
#[derive(Clone, Copy, Debug)]
pub struct Spin {
    pub angle: f64,
    pub velocity: f64,
}

impl Spin {
    pub fn is_finite(self) -> bool {
        self.angle.is_finite() && self.velocity.is_finite()
    }

    pub fn step(&mut self, acceleration: f64) {
        self.velocity += acceleration;
        self.angle += self.velocity;
    }
}

/// A force of this size against the motion. At rest there is none.
pub fn resistance(velocity: DVec3, size: f64) -> DVec3 {
    normalize(velocity) * -size
}

/// The pull along `towards`, where `strength` is G·m₁·m₂.
pub fn attraction(towards: DVec3, strength: f64) -> DVec3 {
    // Kept in bounds, so that a near miss is not flung away and a far body still comes back.
    let distance = towards.length().clamp(5.0, 25.0);
    normalize(towards) * (strength / (distance * distance))
}
