//! The drawing since the canvas was last wiped, kept in memory.

use std::io::{Error, Result, Write};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashSet;
use vello_common::kurbo::{PathEl, Rect};

use super::convert::{self, MAX_NUMBER};
use super::images::ImageKey;
use super::painter::paint_document;
use super::text::Fonts;
use crate::canvas::display_list::{Command, DisplayList, Geometry};
use crate::canvas::{Bitmap, Blend, ClipOutline, Frame, Purpose, Rgba8};
use crate::export::vector::gatherer::{Extent, Format, Paper};
use crate::export::vector::parts::{affine, blend_of, clip_of, local_bounds};

/// About two million shapes.
const MAX_BYTES: usize = 512 << 20;
/// Roughly what a line of text keeps alive for each of its glyphs.
const GLYPH_BYTES: usize = 64;
/// How far from the canvas's corner a shape may reach, in sketch units. Viewers lose their way beyond it.
const MAX_REACH: f64 = 1e8;

/// One of the clips within each other, in the canvas's coordinates.
pub struct Stencil {
    pub shapes: Vec<krilla::geom::Path>,
    pub inverted: bool,
}

/// A part of a command. It holds stencils in place of its clip, whose mask is as large as the canvas.
pub struct Mark {
    pub part: Command,
    pub clip: Option<Arc<[Stencil]>>,
}

/// Drawing, and then erasing, which also rubs out earlier stretches.
#[derive(Default)]
pub struct Stretch {
    pub drawn: Vec<Mark>,
    pub erased: Vec<Mark>,
}

#[derive(Default)]
pub struct Recording {
    pub(super) extent: Extent,
    pub(super) base: Option<Rgba8>,
    /// The picture, where it is not kept as shapes.
    pub(super) pixels: Option<Bitmap>,
    pub(super) earlier: Vec<Stretch>,
    pub(super) latest: Stretch,
    pub(super) path_elements: Vec<PathEl>,
    pub(super) has_blending: bool,
    clip: Option<Arc<[Stencil]>>,
    images: FxHashSet<ImageKey>,
    bytes: usize,
}

impl Format for Recording {
    const NAME: &'static str = "PDF";

    fn new() -> Result<Self> {
        Ok(Self::default())
    }

    fn restart(&mut self, extent: Extent, base: Rgba8) -> Result<()> {
        *self = Self { extent, base: base.is_visible().then_some(base), ..Self::default() };
        Ok(())
    }

    fn obstacle_in(&self, command: &Command, list: &DisplayList) -> Option<&'static str> {
        let is_within = |bounds: Rect, limit: f64| {
            [bounds.x0, bounds.y0, bounds.x1, bounds.y1].iter().all(|number| number.abs() <= limit)
        };
        let local = local_bounds(command, &list.path_elements);
        let bounds = affine(&command.transform).transform_rect_bbox(local);
        let is_vast = !is_within(local, MAX_NUMBER) || !is_within(bounds, MAX_REACH);
        match blend_of(command) {
            Blend::Add => Some("blendMode(ADD)"),
            _ if is_vast && self.may_show(command, bounds) => Some("a shape so vast"),
            _ => (self.bytes > MAX_BYTES).then_some("so much drawing"),
        }
    }

    fn begin_erasing(&mut self) -> Result<()> {
        Ok(())
    }

    fn end_erasing(&mut self) -> Result<()> {
        self.earlier.push(std::mem::take(&mut self.latest));
        Ok(())
    }

    fn define_clip(&mut self, outlines: &[Arc<ClipOutline>]) -> Result<()> {
        let stencil = |outline: &Arc<ClipOutline>| {
            let shapes = outline.shapes.commands.iter().filter_map(|shape| {
                let mut path = convert::outline(shape, &outline.shapes.path_elements, Purpose::Fill);
                path.iter_mut().for_each(|element| *element = affine(&shape.transform) * *element);
                self.bytes += size_of_val(&path[..]);
                convert::path(&path)
            });
            Stencil { shapes: shapes.collect(), inverted: outline.inverted }
        };
        self.clip = Some(outlines.iter().map(stencil).collect());
        Ok(())
    }

    fn draw(&mut self, part: &Command, list: &DisplayList) -> Result<()> {
        if !self.may_show(part, affine(&part.transform).transform_rect_bbox(local_bounds(part, &list.path_elements))) {
            return Ok(());
        }
        let mut mark = Mark { part: part.clone(), clip: clip_of(part).and(self.clip.clone()) };
        if let Some(effects) = mark.part.effects.as_mut().filter(|effects| effects.clip.is_some()) {
            Arc::make_mut(effects).clip = None;
        }
        self.bytes += size_of::<Mark>() + part.effects.as_deref().map_or(0, size_of_val);
        match &mut mark.part.geometry {
            Geometry::Path(range) => {
                let (start, elements) = (self.path_elements.len(), &list.path_elements[range.clone()]);
                self.path_elements.extend_from_slice(elements);
                self.bytes += size_of_val(elements);
                *range = start..self.path_elements.len();
            }
            Geometry::Image(placement) if self.images.insert(ImageKey::of(placement, part.fill)) => {
                self.bytes += placement.bitmap.bytes();
            }
            Geometry::Text { line, .. } => self.bytes += line.glyphs.len() * GLYPH_BYTES,
            _ => {}
        }
        self.has_blending |= convert::blend_mode(blend_of(part)).is_some();
        if blend_of(part) == Blend::Remove { &mut self.latest.erased } else { &mut self.latest.drawn }.push(mark);
        Ok(())
    }

    fn draw_pixels(&mut self, frame: &Frame) -> Result<()> {
        self.pixels = Some(Bitmap::from_rgba(frame.width, frame.height, &frame.to_rgba()));
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write, seed: u32, paper: Option<&Paper>) -> Result<()> {
        // A font that draws well may still be too damaged to embed.
        let bytes = paint_document(self, seed, paper, Fonts::embedding())
            .or_else(|_| paint_document(self, seed, paper, Fonts::outlining()));
        out.write_all(&bytes.map_err(Error::other)?)
    }
}

impl Recording {
    /// Whether a command whose ink is within `bounds` can leave any on the canvas.
    fn may_show(&self, command: &Command, bounds: Rect) -> bool {
        let (shadow, blur) = command.effects.as_ref().map_or((None, 0.0), |effects| (effects.shadow, effects.blur));
        let reach = DVec2::splat(4.0 * blur) + shadow.map_or(DVec2::ZERO, |it| it.offset.abs() + 2.0 * it.blur);
        command.transform.matrix2.determinant() != 0.0 && bounds.inflate(reach.x, reach.y).overlaps(self.extent.rect())
    }
}
