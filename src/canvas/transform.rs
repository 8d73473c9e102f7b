//! Moving, turning and stretching the coordinates that later shapes are given in.
//!
//! NaN or infinity spoils the transform, which hides all shapes until it is popped or reset.

use glam::{DAffine2, DVec2};

use super::Canvas;

impl Canvas {
    /// From the current coordinates to the canvas's own.
    pub fn transform(&self) -> DAffine2 {
        self.state.transform
    }

    #[inline]
    pub fn translate(&mut self, x: f64, y: f64) {
        self.all_finite([x, y]);
        let transform = &mut self.state.transform;
        transform.translation = transform.transform_point2(DVec2::new(x, y));
    }

    /// Turns clockwise about the origin.
    #[inline]
    pub fn rotate(&mut self, angle: f64) {
        let (sin, cos) = angle.sin_cos();
        self.apply_matrix([cos, sin, -sin, cos, 0.0, 0.0]);
    }

    #[inline]
    pub fn scale(&mut self, x: f64, y: f64) {
        self.apply_matrix([x, 0.0, 0.0, y, 0.0, 0.0]);
    }

    pub fn shear_x(&mut self, angle: f64) {
        self.apply_matrix([1.0, 0.0, angle.tan(), 1.0, 0.0, 0.0]);
    }

    pub fn shear_y(&mut self, angle: f64) {
        self.apply_matrix([1.0, angle.tan(), 0.0, 1.0, 0.0, 0.0]);
    }

    /// Applies `[a, b, c, d, e, f]`, which takes (x, y) to (ax + cy + e, bx + dy + f).
    #[inline]
    pub fn apply_matrix(&mut self, matrix: [f64; 6]) {
        self.all_finite(matrix);
        self.state.transform *= DAffine2::from_cols_array(&matrix);
    }

    pub fn reset_matrix(&mut self) {
        self.state.transform = DAffine2::IDENTITY;
    }
}
