//! A rod, spring or hinge, as a sketch sees it.

use glam::DVec2;

use super::Id;

/// One end of a constraint: Matter's `bodyA` and `pointA`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub body: Option<Id>,
    /// A place in the world, or an offset from the body's position along the world's axes.
    /// The offset holds for the body as it stands when the constraint is set, and turns with it from then on.
    pub point: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constraint {
    pub a: Anchor,
    pub b: Anchor,
    pub length: f64,
    /// From 0 to 1, which is rigid. Heavy and light bodies stretch it alike.
    pub stiffness: f64,
    pub damping: f64,
    /// At 1, a constraint with one fixed end pulls without turning its body, as the mouse's does.
    pub angular_stiffness: f64,
}

impl Constraint {
    pub(super) const HINGE_STIFFNESS: f64 = 0.7;

    /// With Matter's defaults.
    pub fn new(a: Anchor, b: Anchor, length: f64) -> Self {
        let stiffness = if length > 0.0 { 1.0 } else { Self::HINGE_STIFFNESS };
        Self { a, b, length, stiffness, damping: 0.0, angular_stiffness: 0.0 }
    }

    /// The soft pull of the mouse on the body that it holds.
    pub fn mouse(mouse: DVec2, held: Anchor) -> Self {
        Self { stiffness: 0.1, angular_stiffness: 1.0, ..Self::new(Anchor { body: None, point: mouse }, held, 0.01) }
    }
}
