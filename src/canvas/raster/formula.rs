//! Recognises the shapes whose coverage is a formula: circles, points, lines, rectangles and most ellipses.
//!
//! `formula_paint` evaluates the formulas.

use std::f32::consts::FRAC_PI_4;
use std::ops::Range;

use glam::{DAffine2, DVec2, Vec2};

use super::Viewport;
use crate::canvas::display_list::{Command, Geometry};
use crate::canvas::frame::TILE_SIDE;
use crate::canvas::{Rgba8, StrokeCap, StrokeJoin};

/// Up to this many pixels, `f32` is good to a hundredth of a pixel.
const MAX_REACH: f32 = 65_536.0;
/// The formula for round corners needs a shape to reach this many pixels each way.
const MIN_ROUNDED_HALF: f32 = 0.75;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Formula {
    Disc,
    Box,
    /// A box whose x axis is the picture's.
    UprightBox,
    RoundedBox,
    Oval,
}

/// The edge of a region about a shape's centre, in pixels along the shape's own axes.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// Half the width and height.
    pub half: Vec2,
    /// Of the corners, or of the disc. For an oval, how far this edge lies outside the ellipse itself.
    pub radius: f32,
    /// Scales the coverage. It is 0 for an empty region.
    pub gain: f32,
}

impl Edge {
    #[inline]
    fn new(form: Formula, half: Vec2, radius: f32) -> Self {
        if half.x <= 0.0 || half.y <= 0.0 {
            return Self::default();
        }
        if form != Formula::Disc {
            let radius = if form == Formula::Oval { radius } else { radius.max(0.0) };
            return Self { half, radius, gain: 1.0 };
        }
        // Fading the edge over a pixel adds π/12 to a disc's area, which this takes back. A disc
        // smaller than a pixel gets fainter instead of shrinking.
        let squared = half.x * half.x;
        let radius = (squared - 1.0 / 12.0).max(0.25).sqrt();
        Self { half: Vec2::splat(radius), radius, gain: (squared * 3.0).min(1.0) }
    }
}

/// A shape in pixels. The fill covers `body`, and the stroke lies between `inner` and `outer`.
pub(super) struct FormulaShape {
    pub form: Formula,
    pub center: Vec2,
    /// The direction of the shape's own x axis, of length 1.
    pub axis: Vec2,
    pub fill: Rgba8,
    pub stroke: Rgba8,
    pub body: Edge,
    /// The same as `body` where there is no stroke, as is `outer`.
    pub inner: Edge,
    pub outer: Edge,
    /// The tiles that may be touched.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// A shape in pixels, before its edges are worked out.
struct Figure {
    form: Formula,
    center: DVec2,
    axis: DVec2,
    half: Vec2,
    radius: f32,
    /// How far the stroke reaches to each side, along each axis.
    spread: Vec2,
    fill: Rgba8,
}

impl FormulaShape {
    /// `None` if the command needs the general path.
    #[inline]
    pub fn new(command: &Command, to_pixels: &DAffine2, viewport: &Viewport) -> Option<Self> {
        let Figure { form, center, axis, half, radius, spread, fill } = Figure::new(command, to_pixels)?;
        let (center, axis) = (center.as_vec2(), axis.as_vec2());
        let stroked = spread.x > 0.0;
        let body = Edge::new(form, half, radius);
        let (inner, outer) = if stroked {
            (Edge::new(form, half - spread, radius - spread.x), Edge::new(form, half + spread, radius + spread.x))
        } else {
            (body, body)
        };
        // Written so that NaN fails it too.
        let exact_enough = (center.abs() + half + spread).cmplt(Vec2::splat(MAX_REACH)).all();
        if !exact_enough || !axis.is_finite() {
            return None;
        }
        let faded = outer.half + 0.5;
        let reach = axis.abs() * faded.x + axis.perp().abs() * faded.y;
        Some(Self {
            form: if form == Formula::Box && axis.y == 0.0 { Formula::UprightBox } else { form },
            center,
            axis,
            fill,
            stroke: if stroked { command.pen.color } else { Rgba8::TRANSPARENT },
            body,
            inner,
            outer,
            columns: tiles_between(center.x - reach.x, center.x + reach.x, viewport.columns),
            rows: tiles_between(center.y - reach.y, center.y + reach.y, viewport.rows),
        })
    }
}

/// The tiles, out of `count`, that hold a pixel whose centre lies between `low` and `high`.
#[inline(always)]
pub(super) fn tiles_between(low: f32, high: f32, count: usize) -> Range<usize> {
    let tile = |pixel: f32| ((pixel / TILE_SIDE as f32) as i32).clamp(0, count as i32) as usize;
    tile(low + 0.5)..tile(high + (TILE_SIDE as f32 - 0.5))
}

impl Figure {
    #[inline]
    fn new(command: &Command, to_pixels: &DAffine2) -> Option<Self> {
        /// Differences below this fraction are rounding errors.
        const NEGLIGIBLE: f64 = 1e-7;
        let (x_axis, y_axis) = (to_pixels.matrix2.x_axis, to_pixels.matrix2.y_axis);
        let scale = DVec2::new(x_axis.length(), y_axis.length());
        if x_axis.dot(y_axis).abs() > NEGLIGIBLE * scale.x * scale.y {
            return None;
        }
        let keeps_circles = (scale.x - scale.y).abs() <= NEGLIGIBLE * scale.x;
        let pen = &command.pen;
        let half_weight = if pen.is_visible() { pen.weight / 2.0 } else { 0.0 };
        let spread = (scale * half_weight).as_vec2();

        match command.geometry {
            Geometry::Ellipse { center, radii } if keeps_circles && radii.x == radii.y => {
                Some(Self {
                    form: Formula::Disc,
                    center: to_pixels.transform_point2(center),
                    axis: DVec2::X,
                    half: Vec2::splat((radii.x * scale.x) as f32),
                    radius: 0.0,
                    // A browser strokes nothing around a circle of no size.
                    spread: if radii.x > 0.0 { spread } else { Vec2::ZERO },
                    fill: command.fill,
                })
            }
            Geometry::Ellipse { center, radii } if keeps_circles || half_weight == 0.0 => {
                let half = (radii * scale).as_vec2();
                // The formula for the distance holds only close to the edge, compared with its sharpest bend.
                let sharpest = half.min_element() * half.min_element() / half.max_element();
                (sharpest >= 1.0 + 3.0 * spread.x * spread.x).then(|| Self {
                    form: Formula::Oval,
                    center: to_pixels.transform_point2(center),
                    axis: x_axis / scale.x,
                    half,
                    radius: 0.0,
                    spread,
                    fill: command.fill,
                })
            }
            Geometry::Rect { min, max, radius } => {
                let half = ((max - min) * scale / 2.0).as_vec2();
                let stroked = half_weight > 0.0;
                let form = if radius == 0.0 { Formula::Box } else { Formula::RoundedBox };
                let has_formula = match form {
                    Formula::Box => !stroked || pen.join == StrokeJoin::Miter && half.min_element() > 0.0,
                    _ => keeps_circles && (half - spread).min_element() >= MIN_ROUNDED_HALF,
                };
                has_formula.then(|| Self {
                    form,
                    center: to_pixels.transform_point2(min.midpoint(max)),
                    axis: x_axis / scale.x,
                    half,
                    radius: (radius * scale.x) as f32,
                    spread,
                    fill: command.fill,
                })
            }
            Geometry::Line { from, to } if keeps_circles => {
                let along = to_pixels.transform_vector2(to - from);
                let length = along.length();
                let (form, overhang) = match pen.cap {
                    StrokeCap::Butt => (Formula::Box, 0.0),
                    StrokeCap::Project => (Formula::Box, spread.x),
                    StrokeCap::Round if length == 0.0 => (Formula::Disc, spread.x),
                    // Too thin to look round, so a square cap of the same area will do.
                    StrokeCap::Round if spread.x < MIN_ROUNDED_HALF => (Formula::Box, spread.x * FRAC_PI_4),
                    StrokeCap::Round => (Formula::RoundedBox, spread.x),
                };
                Some(Self {
                    form,
                    center: to_pixels.transform_point2(from.midpoint(to)),
                    axis: match form {
                        Formula::Disc => DVec2::X,
                        _ if length > 0.0 => along / length,
                        _ => x_axis / scale.x,
                    },
                    half: Vec2::new(length as f32 / 2.0 + overhang, spread.x),
                    radius: spread.x,
                    spread: Vec2::ZERO,
                    fill: pen.color,
                })
            }
            _ => None,
        }
    }
}
