//! Blur and shadows, as filters.

use std::io::{Result, Write};

use vello_common::kurbo::Rect;

use super::shapes::Area;
use crate::canvas::Rgba8;

/// How many standard deviations a blur visibly reaches.
const REACH: f64 = 3.5;

/// What is done to a shape, in the canvas's coordinates.
pub struct Filter {
    /// The standard deviation.
    pub blur: f64,
    /// Takes the place of the shape's colours, and fades it.
    pub color: Option<Rgba8>,
}

impl Filter {
    /// The region that a viewer must work on for ink within `bounds`, unless none of it reaches `shown`.
    pub fn region(&self, bounds: Rect, shown: Rect) -> Option<Rect> {
        let reach = self.blur * REACH + 1.0;
        let region = bounds.inflate(reach, reach).intersect(shown.inflate(reach, reach)).expand();
        (region.is_finite() && region.area() > 0.0).then_some(region)
    }

    pub fn define(&self, out: &mut impl Write, id: &str, region: Rect) -> Result<()> {
        let area = Area(region);
        write!(out, r#"<filter id="{id}" filterUnits="userSpaceOnUse" {area} color-interpolation-filters="sRGB">"#)?;
        if self.blur > 0.0 {
            write!(out, r#"<feGaussianBlur stdDeviation="{}"/>"#, self.blur.min(1e30) as f32)?;
        }
        if let Some(color) = self.color {
            let [r, g, b, a] = color.0.map(|level| f32::from(level) / 255.0);
            write!(out, r#"<feColorMatrix values="0 0 0 0 {r:.4} 0 0 0 0 {g:.4} 0 0 0 0 {b:.4} 0 0 0 {a:.4} 0"/>"#)?;
        }
        writeln!(out, "</filter>")
    }
}
