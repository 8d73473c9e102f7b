//! Takes a command apart into pieces that a vector file can paint in one go.

use std::io::Result;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use vello_common::kurbo::{Affine, PathEl, Point, Rect};

use crate::canvas::display_list::{Command, Geometry, Pen};
use crate::canvas::{ArcMode, Blend, Clip, Dash, Effects, Gradient, GradientShape, Rgba8, StrokeJoin};

/// How many half weights a mitred corner can reach.
pub const MITER_LIMIT: f64 = 10.0;
/// Dashes that repeat within so many of the canvas's units look like one line.
const FINEST_DASHES: f64 = 0.1;

pub fn blend_of(command: &Command) -> Blend {
    command.effects.as_ref().map_or(Blend::Normal, |effects| effects.blend())
}

pub fn clip_of(command: &Command) -> Option<&Arc<Clip>> {
    command.effects.as_ref()?.clip.as_ref()
}

/// Those of the fill and of the stroke, where they show.
pub fn gradients_of(command: &Command) -> [Option<&Gradient>; 2] {
    let effects = command.effects.as_ref().filter(|_| !matches!(command.geometry, Geometry::Image(_)));
    let fill = effects.and_then(|effects| effects.fill_gradient.as_deref()).filter(|_| command.fill.is_visible());
    [fill, effects.and_then(|effects| effects.stroke_gradient.as_deref()).filter(|_| command.pen.is_visible())]
}

/// Gives `draw` the visible parts of `command`, in order. Those that erase are black.
///
/// The fill and the stroke come apart where each is blended, blurred or shadowed alone, or their outlines differ.
pub fn for_each_part(command: &Command, mut draw: impl FnMut(&Command) -> Result<()>) -> Result<()> {
    let mut whole = command.clone();
    let [fill_is_void, stroke_is_void] = gradients_of(command).map(|gradient| gradient.is_some_and(paints_nothing));
    if fill_is_void || matches!(whole.geometry, Geometry::Line { .. }) {
        whole.fill = Rgba8::TRANSPARENT;
    }
    if stroke_is_void {
        whole.pen = Pen::NONE;
    }
    join_fine_dashes(&mut whole);
    match blend_of(command) {
        Blend::Remove => blacken(&mut whole),
        // The shape wipes its own shadow away.
        Blend::Replace => whole.effects.iter_mut().for_each(|effects| Arc::make_mut(effects).shadow = None),
        _ => {}
    }
    let has_effect = |it: &Arc<Effects>| it.blend() != Blend::Normal || it.shadow.is_some() || it.blur > 0.0;
    let mut stroke = None;
    if whole.effects.as_ref().is_some_and(has_effect)
        || matches!(whole.geometry, Geometry::Arc { mode: ArcMode::OpenPie, .. })
    {
        stroke = Some(Command { fill: Rgba8::TRANSPARENT, ..whole.clone() });
        whole.pen = Pen::NONE;
    }
    for mut part in [Some(whole), stroke].into_iter().flatten() {
        if part.fill.is_visible() || part.pen.is_visible() {
            take_sharp_shadow(&mut part).iter().try_for_each(&mut draw)?;
            draw(&part)?;
        }
    }
    Ok(())
}

fn paints_nothing(gradient: &Gradient) -> bool {
    gradient.stops.is_empty()
        || match gradient.shape {
            GradientShape::Linear { from, to } => from == to,
            GradientShape::Radial { centers, radii } => centers[0] == centers[1] && radii[0] == radii[1],
            GradientShape::Conic { .. } => false,
        }
}

/// Viewers would run out of memory in cutting them, so they become a paler line.
fn join_fine_dashes(command: &mut Command) {
    let scale = command.transform.x_axis.length().max(command.transform.y_axis.length());
    let is_fine = |dash: &Dash| dash.lengths.iter().sum::<f64>() * scale < FINEST_DASHES;
    let effects = command.effects.as_mut().filter(|effects| effects.dash.as_ref().is_some_and(is_fine));
    if let Some(dash) = effects.and_then(|effects| Arc::make_mut(effects).dash.take()) {
        command.pen.color.0[3] = (f64::from(command.pen.color.alpha()) * dash.ink_share(&command.pen)).round() as u8;
    }
}

fn blacken(command: &mut Command) {
    let mut colors = vec![&mut command.fill, &mut command.pen.color];
    if let Some(effects) = command.effects.as_mut().map(Arc::make_mut) {
        colors.extend(effects.shadow.as_mut().map(|shadow| &mut shadow.color));
        for gradient in [&mut effects.fill_gradient, &mut effects.stroke_gradient].into_iter().flatten() {
            colors.extend(Arc::make_mut(gradient).stops.iter_mut().map(|(_, color)| color));
        }
    }
    colors.into_iter().for_each(|color| color.0[..3].fill(0));
}

/// A shadow with no blur, of a part in one colour, is only the same shape again.
fn take_sharp_shadow(part: &mut Command) -> Option<Command> {
    let is_even = gradients_of(part) == [None, None] && !matches!(part.geometry, Geometry::Image(_));
    let is_sharp = |it: &Effects| it.blur == 0.0 && it.shadow.is_some_and(|shadow| shadow.blur == 0.0);
    let effects = part.effects.as_mut().filter(|effects| is_even && is_sharp(effects))?;
    let shadow = Arc::make_mut(effects).shadow.take()?;
    let mut copy = Command { transform: DAffine2::from_translation(shadow.offset) * part.transform, ..part.clone() };
    for color in [&mut copy.fill, &mut copy.pen.color] {
        let alpha = (u32::from(color.alpha()) * u32::from(shadow.color.alpha()) + 127) / 255;
        *color = shadow.color;
        color.0[3] = alpha as u8;
    }
    Some(copy).filter(|copy| copy.transform.is_finite() && (copy.fill.is_visible() || copy.pen.is_visible()))
}

pub fn affine(transform: &DAffine2) -> Affine {
    Affine::new(transform.to_cols_array())
}

/// A box that holds all the ink, before the transform.
pub fn local_bounds(command: &Command, path_elements: &[PathEl]) -> Rect {
    let outline = outline_bounds(command, path_elements);
    let reach = if command.pen.join == StrokeJoin::Miter { MITER_LIMIT } else { std::f64::consts::SQRT_2 };
    let spread = if command.pen.is_visible() { command.pen.weight / 2.0 * reach } else { 0.0 };
    outline.inflate(spread, spread)
}

/// Whether a shape has shrunk to a point. A canvas then strokes nothing, where viewers would show a dot.
pub fn has_vanished(command: &Command, path_elements: &[PathEl]) -> bool {
    let can_vanish =
        matches!(command.geometry, Geometry::Rect { .. } | Geometry::UnevenRect { .. } | Geometry::Path(_));
    can_vanish && outline_bounds(command, path_elements).size().max_side() == 0.0
}

fn outline_bounds(command: &Command, path_elements: &[PathEl]) -> Rect {
    let between = |a: DVec2, b: DVec2| Rect::new(a.x, a.y, b.x, b.y).abs();
    match &command.geometry {
        Geometry::Ellipse { center, radii } | Geometry::Arc { center, radii, .. } => {
            between(center - radii, center + radii)
        }
        Geometry::Rect { min, max, .. } | Geometry::UnevenRect { min, max, .. } => between(*min, *max),
        Geometry::Line { from, to } => between(*from, *to),
        Geometry::Image(placement) => between(placement.target[0], placement.target[1]),
        Geometry::Text { line, origin, size } => {
            (Affine::translate((origin.x, origin.y)) * Affine::scale(*size)).transform_rect_bbox(line.bounds)
        }
        Geometry::Path(range) => control_box(&path_elements[range.clone()]),
    }
}

/// The box around a path's points, control points included.
pub fn control_box(path: &[PathEl]) -> Rect {
    let points = path.iter().flat_map(|element| match *element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => [Some(to), None, None],
        PathEl::QuadTo(a, to) => [Some(a), Some(to), None],
        PathEl::CurveTo(a, b, to) => [Some(a), Some(b), Some(to)],
        PathEl::ClosePath => [None::<Point>; 3],
    });
    points.flatten().map(|point| Rect::from_points(point, point)).reduce(|all, one| all.union(one)).unwrap_or_default()
}
