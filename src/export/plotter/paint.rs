//! What a command's colours and effects mean to a pen.

use std::sync::Arc;

use super::drawing::Drawing;
use super::omissions::Omission;
use crate::canvas::display_list::Command;
use crate::canvas::{Blend, Effects, Gradient, GradientShape, Rgba8};

pub fn blend(command: &Command) -> Blend {
    command.effects.as_ref().map_or(Blend::Normal, |effects| effects.blend())
}

pub fn has_fill_gradient(command: &Command) -> bool {
    command.effects.as_ref().is_some_and(|effects| effects.fill_gradient.is_some())
}

/// Whether nothing shows through the command's fill, or for an image through its tint.
pub fn has_opaque_fill(command: &Command) -> bool {
    let is_opaque =
        |gradient: &Arc<Gradient>| paints(gradient) && gradient.stops.iter().all(|(_, color)| color.is_opaque());
    let keeps_opaque = |effects: &Arc<Effects>| effects.blur == 0.0 && effects.fill_gradient.iter().all(is_opaque);
    let replaces = matches!(blend(command), Blend::Normal | Blend::Replace);
    command.fill.is_opaque() && replaces && command.effects.iter().all(keeps_opaque)
}

/// The one colour that stands for `color`, or for the `gradient` that takes its place, unless that paints nothing.
pub fn ink(drawing: &mut Drawing, color: Rgba8, gradient: Option<&Gradient>) -> Option<Rgba8> {
    let Some(gradient) = gradient else { return Some(color) };
    drawing.omissions.note(Omission::Gradient);
    gradient.stops.iter().map(|&(_, color)| color).find(|color| color.is_visible()).filter(|_| paints(gradient))
}

fn paints(gradient: &Gradient) -> bool {
    let has_extent = match gradient.shape {
        GradientShape::Linear { from, to } => from != to,
        GradientShape::Radial { centers, radii } => centers[0] != centers[1] || radii[0] != radii[1],
        GradientShape::Conic { .. } => true,
    };
    has_extent && !gradient.stops.is_empty()
}

pub fn note_effects(drawing: &mut Drawing, effects: Option<&Effects>) {
    let Some(effects) = effects else { return };
    if effects.shadow.is_some_and(|shadow| shadow.color.is_visible()) {
        drawing.omissions.note(Omission::Shadow);
    }
    if effects.blur > 0.0 {
        drawing.omissions.note(Omission::Blur);
    }
}
