//! What a browser's canvas can add to a shape: gradients, dashes and shadows.

use std::sync::Arc;

use glam::DVec2;

use super::Rgba8;

/// In the coordinates of the shape that it paints, so the shape's transform applies to it.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum GradientShape {
    Linear {
        from: DVec2,
        to: DVec2,
    },
    /// From one circle to another.
    Radial {
        centers: [DVec2; 2],
        radii: [f64; 2],
    },
    /// Clockwise, from `angle` radians past the x axis.
    Conic {
        center: DVec2,
        angle: f64,
    },
}

#[derive(Clone, PartialEq, Debug)]
pub struct Gradient {
    pub shape: GradientShape,
    /// Places from 0 to 1, in order. Colours are mixed unpremultiplied, and those at the ends carry on outwards.
    pub stops: Vec<(f64, Rgba8)>,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Dash {
    /// Ink and gap in turn. There is an even number, none is below 0, and their sum is above 0.
    pub lengths: Arc<[f64]>,
    pub offset: f64,
}

/// Its lengths are in sketch units, and no transform applies to them.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Shadow {
    pub color: Rgba8,
    /// Twice the standard deviation, as `shadowBlur` is.
    pub blur: f64,
    pub offset: DVec2,
}
