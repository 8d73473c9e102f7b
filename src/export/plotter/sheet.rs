//! The page and the canvas's place on it, measured in steps.
//!
//! A step is a thousandth of a millimetre, or with no paper size a thousandth of a sketch unit. Whole numbers of steps
//! let equal lines be found, and shapes be merged exactly.

use glam::{DAffine2, DVec2, IVec2, UVec2};

use super::boxes::Bounds;
use crate::export::Page;
use crate::export::page::Layout;
use crate::value::format_number;

/// How many steps a straight piece may stray from its curve. A fine pen is 200 wide.
pub const TOLERANCE: f64 = 20.0;
/// Within this many steps of an edge is on it, so that two tracings of one curve agree.
pub const EDGE_WIDTH: f64 = 1.5 * TOLERANCE;
/// The length of the line that stands for a point, in steps.
pub const DOT_LENGTH: f64 = 100.0;

/// Points in steps, joined by straight lines.
pub type Polyline = Vec<IVec2>;

#[derive(Clone, Copy)]
pub struct Sheet {
    /// From sketch units to steps.
    pub placement: DAffine2,
    pub canvas: Bounds,
    /// In the SVG's own units: millimetres on paper, and otherwise the sketch's.
    size: DVec2,
    steps_per_unit: f64,
    /// `None` on paper.
    pixels: Option<[u32; 2]>,
}

impl Sheet {
    pub fn new(pixels: [u32; 2], density: f64, page: Option<Page>) -> Self {
        // The count of pixels was rounded down.
        let units = (UVec2::from(pixels).as_dvec2() / density - 1e-3).ceil().max(DVec2::ONE);
        let Layout { page: size, origin, scale } =
            page.map_or(Layout { page: units, origin: DVec2::ZERO, scale: 1.0 }, |page| page.layout(units));
        // A tiny canvas gets finer steps, since it will be enlarged to be plotted.
        let decimals = if page.is_some() { 3 } else { (5 - size.max_element().log10() as i32).max(3) };
        let steps_per_unit = f64::from(10_i32.pow(decimals as u32));
        let placement =
            DAffine2::from_scale_angle_translation(DVec2::splat(scale * steps_per_unit), 0.0, origin * steps_per_unit);
        let canvas =
            Bounds::around([DVec2::ZERO, units].map(|corner| placement.transform_point2(corner).round().as_ivec2()));
        Self { placement, canvas, size, steps_per_unit, pixels: page.is_none().then_some(pixels) }
    }

    /// A length in the SVG's units, as text.
    pub fn number(&self, steps: f64) -> String {
        format_number(steps.round() / self.steps_per_unit)
    }

    pub fn size_attributes(&self) -> String {
        let [across, down] = self.size.to_array().map(|side| self.number(side * self.steps_per_unit));
        match self.pixels {
            Some([width, height]) => format!(r#"width="{width}" height="{height}" viewBox="0 0 {across} {down}""#),
            None => format!(r#"width="{across}mm" height="{down}mm" viewBox="0 0 {across} {down}""#),
        }
    }
}
