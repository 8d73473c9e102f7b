//! Shadows and blurred shapes. Each is made into an image, and then drawn in its turn like any other.

mod bounds;
mod cells;
mod patch;

use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use vello_common::kurbo::PathEl;

use super::{MAX_BATCHES, Rasterizer};
use crate::canvas::bitmap::scale;
use crate::canvas::display_list::{Command, Geometry, Pen};
use crate::canvas::{Blend, Effects, Rgba8, Shadow};
use crate::stop::{Deadline, checkpoint};
use patch::Patch;

/// Chromium's blurs come out this much narrower than they are asked to be.
const NARROWING: f64 = 0.95;
/// Browsers spread a shape's shadow no further than this deviation, in sketch units.
const MAX_SHADOW_DEVIATION: f64 = 128.0;
/// A deviation of fewer pixels changes none.
const MIN_DEVIATION: f64 = 0.25;
/// How many pixels of patches are made before they are painted. This bounds memory.
const MAX_WAITING_PIXELS: usize = 8 << 20;
/// Fewer commands are not worth a batch of their own.
const MIN_BATCH: usize = 256;

/// The picture that shadows fall on.
#[derive(Clone, Copy)]
struct Surface {
    /// In pixels.
    size: DVec2,
    density: f64,
}

/// One of the things that a command draws: its fill, its stroke, or the shadow of either.
enum Part {
    Sharp(Command),
    Soft(Patch),
}

impl Part {
    fn into_command(self, path_elements: &[PathEl], deadline: &Deadline) -> Option<Command> {
        match self {
            Self::Sharp(command) => Some(command),
            Self::Soft(patch) => patch.into_image(path_elements, deadline),
        }
    }
}

impl Rasterizer {
    /// Like `draw_batches`, for commands of which some are soft.
    #[cold]
    pub(super) fn draw_soft(
        &mut self,
        mut base: Option<u32>,
        pieces: &[&[Command]],
        path_elements: &[PathEl],
        deadline: &Deadline,
    ) {
        let size = DVec2::new(self.pixels.width.into(), self.pixels.height.into());
        let surface = Surface { size, density: self.viewport.density };
        let mut draw = |parts: Vec<Part>| {
            let commands: Vec<_> =
                parts.into_par_iter().filter_map(|part| part.into_command(path_elements, deadline)).collect();
            let pieces: Vec<_> = commands.chunks(commands.len().div_ceil(MAX_BATCHES).max(MIN_BATCH)).collect();
            self.draw_batches(base.take(), &pieces, path_elements, deadline);
            self.batches.iter_mut().for_each(super::Batch::release_shared);
        };
        let (mut parts, mut pixels) = (Vec::new(), 0);
        for command in pieces.iter().copied().flatten() {
            command.for_each_part(path_elements, surface, |part| {
                if let Part::Soft(patch) = &part {
                    pixels += patch.pixels();
                }
                parts.push(part);
                if pixels > MAX_WAITING_PIXELS {
                    draw(std::mem::take(&mut parts));
                    pixels = 0;
                }
            });
        }
        draw(parts);
    }
}

impl Command {
    /// Whether it has a shadow or is blurred.
    #[inline]
    pub fn is_soft(&self) -> bool {
        self.effects.as_ref().is_some_and(|effects| effects.shadow.is_some() || effects.blur > 0.0)
    }

    /// Commands that look the same on a canvas of this size in sketch units, and are not soft.
    /// Whatever is blurred becomes an image, with `density` pixels to a unit at most.
    pub fn flattened(&self, path_elements: &[PathEl], canvas: DVec2, density: f64) -> Vec<Self> {
        let effects = self.effects.as_deref().cloned();
        let effects = effects.map(|effects| Arc::new(Effects { shadow: None, blur: 0.0, ..effects }));
        let mut commands = Vec::new();
        self.for_each_part(path_elements, Surface { size: canvas * density, density }, |part| {
            checkpoint();
            let command = part.into_command(path_elements, &Deadline::default());
            commands.extend(command.map(|command| Self { effects: effects.clone(), ..command }));
        });
        commands
    }

    /// The parts share the command's effects, so that a clip is applied once for all of them.
    fn for_each_part(&self, path_elements: &[PathEl], surface: Surface, mut emit: impl FnMut(Part)) {
        let Some(effects) = self.effects.as_deref().filter(|_| self.is_soft()) else {
            return emit(Part::Sharp(self.clone()));
        };
        // Under `Replace` a shape wipes its own shadow away.
        let shadow = effects.shadow.filter(|shadow| shadow.color.is_visible() && effects.blend() != Blend::Replace);
        let is_sharp = |deviation: f64| deviation * surface.density < MIN_DEVIATION;
        let patch = |shape, tint, deviation| {
            Patch::new(shape, tint, deviation * NARROWING, path_elements, surface).map(Part::Soft)
        };
        for shape in self.fill_and_stroke().into_iter().flatten() {
            let color = shape.one_color();
            if let Some(shadow) = &shadow {
                let deviation = shadow_deviation(shadow, &shape).hypot(effects.blur);
                let mut cast = shape.clone();
                cast.transform.translation += shadow.offset;
                let tint = faded(shadow.color, color.map_or(255, Rgba8::alpha));
                match color {
                    Some(_) if is_sharp(deviation) => Some(Part::Sharp(cast.in_color(tint))),
                    Some(_) => patch(cast.in_color(Rgba8::WHITE), Some(tint), deviation),
                    None => patch(cast, Some(tint), deviation),
                }
                .into_iter()
                .for_each(&mut emit);
            }
            match color {
                _ if is_sharp(effects.blur) => Some(Part::Sharp(shape)),
                Some(_) => patch(shape.in_color(Rgba8::WHITE), color, effects.blur),
                None => patch(shape, None, effects.blur),
            }
            .into_iter()
            .for_each(&mut emit);
        }
    }

    /// Each as a command of its own, if it shows.
    fn fill_and_stroke(&self) -> [Option<Self>; 2] {
        let is_filled = self.fill.is_visible() && !matches!(self.geometry, Geometry::Line { .. });
        let is_stroked = self.pen.is_visible() && !matches!(self.geometry, Geometry::Image(_));
        let mut fill = is_filled.then(|| Self { pen: Pen::NONE, ..self.clone() });
        if is_stroked && let Some(Self { geometry: Geometry::Text { .. }, transform, .. }) = &mut fill {
            // Upright text without a stroke is moved onto whole pixels. A trace of slant keeps it within its stroke.
            transform.matrix2.y_axis += transform.matrix2.x_axis * 1e-12;
        }
        [fill, is_stroked.then(|| Self { fill: Rgba8::TRANSPARENT, ..self.clone() })]
    }

    /// The colour of a lone fill or stroke, unless it is an image or has a gradient.
    fn one_color(&self) -> Option<Rgba8> {
        let effects = self.effects.as_deref()?;
        match self.geometry {
            Geometry::Image(_) => None,
            _ if self.pen.is_visible() => effects.stroke_gradient.is_none().then_some(self.pen.color),
            _ => effects.fill_gradient.is_none().then_some(self.fill),
        }
    }

    /// A lone fill or stroke in another colour.
    fn in_color(mut self, color: Rgba8) -> Self {
        *(if self.pen.is_visible() { &mut self.pen.color } else { &mut self.fill }) = color;
        self
    }
}

fn shadow_deviation(shadow: &Shadow, shape: &Command) -> f64 {
    let is_image = matches!(shape.geometry, Geometry::Image(_));
    (shadow.blur / 2.0).min(if is_image { f64::INFINITY } else { MAX_SHADOW_DEVIATION })
}

fn faded(Rgba8([red, green, blue, alpha]): Rgba8, by: u8) -> Rgba8 {
    Rgba8([red, green, blue, scale(alpha.into(), by.into()) as u8])
}
