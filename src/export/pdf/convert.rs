//! Our geometry and styles as krilla's.

use glam::{DAffine2, DVec2};
use krilla::blend::BlendMode;
use krilla::color::rgb;
use krilla::geom::{Path, PathBuilder, Transform};
use krilla::num::NormalizedF32;
use krilla::paint::{
    Fill, FillRule, LineCap, LineJoin, LinearGradient, Paint, RadialGradient, SpreadMethod, Stop, Stroke, StrokeDash,
    SweepGradient,
};
use vello_common::kurbo::{PathEl, Rect, Shape};

use crate::canvas::display_list::Command;
use crate::canvas::{Blend, Gradient, GradientShape, Purpose, Rgba8, StrokeCap, StrokeJoin, add_outline};
use crate::export::vector::parts::{MITER_LIMIT, gradients_of};

/// krilla works in single precision, and panics if a product of several numbers overflows.
pub const MAX_NUMBER: f64 = 1e12;
/// How far a curve may stray, in the canvas's units.
const TOLERANCE: f64 = 0.005;

pub fn number(number: f64) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-MAX_NUMBER, MAX_NUMBER) as f32 }
}

pub fn transform(transform: &DAffine2) -> Transform {
    let [a, b, c, d, x, y] = transform.to_cols_array().map(number);
    Transform::from_row(a, b, c, d, x, y)
}

/// Before the command's transform.
pub fn outline(command: &Command, path_elements: &[PathEl], purpose: Purpose) -> Vec<PathEl> {
    let scale = command.transform.x_axis.length().max(command.transform.y_axis.length());
    let mut path = Vec::new();
    add_outline(&mut path, &command.geometry, path_elements, purpose, TOLERANCE / scale.clamp(1e-9, MAX_NUMBER));
    path
}

pub fn path(elements: &[PathEl]) -> Option<Path> {
    let (mut path, n) = (PathBuilder::new(), number);
    for element in elements {
        match *element {
            PathEl::MoveTo(to) => path.move_to(n(to.x), n(to.y)),
            PathEl::LineTo(to) => path.line_to(n(to.x), n(to.y)),
            PathEl::QuadTo(a, to) => path.quad_to(n(a.x), n(a.y), n(to.x), n(to.y)),
            PathEl::CurveTo(a, b, to) => path.cubic_to(n(a.x), n(a.y), n(b.x), n(b.y), n(to.x), n(to.y)),
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

pub fn rect(rect: Rect) -> Option<Path> {
    path(rect.to_path(TOLERANCE).elements())
}

pub fn opacity(color: Rgba8) -> NormalizedF32 {
    share(f64::from(color.alpha()) / 255.0)
}

fn share(share: f64) -> NormalizedF32 {
    NormalizedF32::new(share as f32).unwrap_or(NormalizedF32::ONE)
}

fn rgb(Rgba8([red, green, blue, _]): Rgba8) -> rgb::Color {
    rgb::Color::new(red, green, blue)
}

pub fn plain_fill(color: Rgba8) -> Fill {
    Fill { paint: rgb(color).into(), opacity: opacity(color), rule: FillRule::NonZero }
}

pub fn fill(command: &Command) -> Option<Fill> {
    let [gradient, _] = gradients_of(command);
    command.fill.is_visible().then(|| Fill { paint: paint(command.fill, gradient), ..plain_fill(command.fill) })
}

pub fn stroke(command: &Command) -> Option<Stroke> {
    let (pen, [_, gradient]) = (command.pen, gradients_of(command));
    let dash = command.effects.as_ref().and_then(|effects| effects.dash.as_ref()).map(|dash| StrokeDash {
        array: dash.lengths.iter().copied().map(number).collect(),
        // PDF has no offsets below 0.
        offset: number(dash.offset.rem_euclid(dash.lengths.iter().sum())),
    });
    pen.is_visible().then(|| Stroke {
        paint: paint(pen.color, gradient),
        width: number(pen.weight),
        miter_limit: number(MITER_LIMIT),
        line_cap: match pen.cap {
            StrokeCap::Butt => LineCap::Butt,
            StrokeCap::Round => LineCap::Round,
            StrokeCap::Project => LineCap::Square,
        },
        line_join: match pen.join {
            StrokeJoin::Miter => LineJoin::Miter,
            StrokeJoin::Bevel => LineJoin::Bevel,
            StrokeJoin::Round => LineJoin::Round,
        },
        opacity: opacity(pen.color),
        dash,
    })
}

fn paint(color: Rgba8, gradient: Option<&Gradient>) -> Paint {
    let Some(gradient) = gradient else { return rgb(color).into() };
    // krilla loses the opacity of a lone stop, so that one is given twice.
    let stops = gradient.stops.iter().cycle().take(gradient.stops.len().max(2));
    let stop = |&(place, color): &(f64, Rgba8)| Stop {
        offset: share(place),
        color: rgb(color).into(),
        opacity: opacity(color),
    };
    let (stops, spread_method, anti_alias) = (stops.map(stop).collect(), SpreadMethod::Pad, false);
    match gradient.shape {
        GradientShape::Linear { from, to } => {
            let ([x1, y1, x2, y2], transform) = ([from.x, from.y, to.x, to.y].map(number), Transform::identity());
            LinearGradient { x1, y1, x2, y2, transform, spread_method, stops, anti_alias }.into()
        }
        GradientShape::Radial { centers: [from, to], radii } => {
            let [fx, fy, fr, cx, cy, cr] = [from.x, from.y, radii[0], to.x, to.y, radii[1]].map(number);
            let transform = Transform::identity();
            RadialGradient { fx, fy, fr, cx, cy, cr, transform, spread_method, stops, anti_alias }.into()
        }
        GradientShape::Conic { center, angle } => {
            let transform =
                transform(&DAffine2::from_scale_angle_translation(DVec2::ONE, number(angle).into(), center));
            let (cx, cy, start_angle, end_angle) = (0.0, 0.0, 0.0, 360.0);
            SweepGradient { cx, cy, start_angle, end_angle, transform, spread_method, stops, anti_alias }.into()
        }
    }
}

/// `None` for drawing that simply covers what is under it.
pub fn blend_mode(blend: Blend) -> Option<BlendMode> {
    Some(match blend {
        Blend::Normal | Blend::Remove | Blend::Replace | Blend::Add => return None,
        Blend::Darkest => BlendMode::Darken,
        Blend::Lightest => BlendMode::Lighten,
        Blend::Difference => BlendMode::Difference,
        Blend::Exclusion => BlendMode::Exclusion,
        Blend::Multiply => BlendMode::Multiply,
        Blend::Screen => BlendMode::Screen,
        Blend::Overlay => BlendMode::Overlay,
        Blend::HardLight => BlendMode::HardLight,
        Blend::SoftLight => BlendMode::SoftLight,
        Blend::Dodge => BlendMode::ColorDodge,
        Blend::Burn => BlendMode::ColorBurn,
    })
}
