//! Paints a recording on a page.

use std::sync::Arc;

use glam::{DAffine2, DVec2, UVec2};
use krilla::geom::{Path, Size};
use krilla::mask::{Mask, MaskType};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, Stroke};
use krilla::surface::Surface;
use vello_common::kurbo::{Circle, Rect, Shape};

use super::convert;
use super::images::{Images, embed};
use super::recording::{Mark, Recording, Stencil};
use super::text::{Fonts, set_line};
use crate::canvas::display_list::{Command, Geometry};
use crate::canvas::{Purpose, Rgba8, StrokeCap};
use crate::export::page::MILLIMETRES_PER_INCH;
use crate::export::vector::gatherer::Paper;
use crate::export::vector::parts::{blend_of, control_box, gradients_of};

const POINTS_PER_INCH: f64 = 72.0;
/// Shadows and blur have at least so many pixels to the canvas's long side, for a reader who zooms in.
const SOFT_PIXELS: f64 = 1600.0;

/// Without `paper`, the page has a point for each of the canvas's pixels.
pub fn paint_document(
    recording: &Recording,
    seed: u32,
    paper: Option<&Paper>,
    fonts: Fonts,
) -> Result<Vec<u8>, String> {
    let (points, bounds) = match paper {
        Some(paper) => (paper.millimetres / MILLIMETRES_PER_INCH * POINTS_PER_INCH, paper.bounds),
        None => (UVec2::from(recording.extent.pixels).as_dvec2(), recording.extent.rect()),
    };
    let settings = PageSettings::from_wh(points.x as f32, points.y as f32).ok_or("the page is empty")?;
    let to_page = DAffine2::from_scale(DVec2::splat(points.x / bounds.width()))
        * DAffine2::from_translation(-DVec2::new(bounds.x0, bounds.y0));
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().creator("sketch".to_owned()).keywords(vec![format!("Seed: {seed}")]));
    let mut page = document.start_page_with(settings);
    let mut surface = page.surface();
    surface.push_transform(&convert::transform(&to_page));
    if let Some(paper) = paper {
        paper.margins.iter().for_each(|margin| fill_rect(&mut surface, *margin, paper.margin_color));
    }
    Painter { recording, fonts, images: Images::default() }.paint_canvas(&mut surface);
    surface.pop();
    surface.finish();
    page.finish();
    document.finish().map_err(|error| error.to_string())
}

struct Painter<'a> {
    recording: &'a Recording,
    fonts: Fonts,
    images: Images,
}

impl Painter<'_> {
    fn paint_canvas(&mut self, surface: &mut Surface) {
        let Recording { extent, base, pixels, earlier, latest, has_blending, .. } = self.recording;
        let Some(edge) = convert::rect(extent.rect()) else { return };
        surface.push_clip_path(&edge, &FillRule::NonZero);
        // Shapes must not blend with the paper where the canvas is transparent.
        if *has_blending {
            surface.push_isolated();
        }
        for stretch in earlier.iter().rev() {
            let mask = self.mask(surface, Rgba8::WHITE, |painter, mask| painter.paint_marks(mask, &stretch.erased));
            surface.push_mask(mask);
        }
        base.iter().for_each(|base| fill_rect(surface, extent.rect(), *base));
        let image = pixels.as_ref().and_then(|pixels| embed(pixels, [255; 3], true));
        if let Some((image, size)) = image.zip(Size::from_wh(extent.units.x as f32, extent.units.y as f32)) {
            surface.draw_image(image, size);
        }
        for stretch in earlier {
            self.paint_marks(surface, &stretch.drawn);
            surface.pop();
        }
        self.paint_marks(surface, &latest.drawn);
        (0..1 + usize::from(*has_blending)).for_each(|_| surface.pop());
    }

    /// Lets through what is white once `paint` has worked on `ground`.
    fn mask(&mut self, surface: &mut Surface, ground: Rgba8, paint: impl FnOnce(&mut Self, &mut Surface)) -> Mask {
        let mut builder = surface.stream_builder();
        let mut mask = builder.surface();
        fill_rect(&mut mask, self.recording.extent.rect().inflate(1.0, 1.0), ground);
        paint(self, &mut mask);
        mask.finish();
        Mask::new(builder.finish(), MaskType::Luminosity)
    }

    fn paint_marks(&mut self, surface: &mut Surface, marks: &[Mark]) {
        let Recording { extent, path_elements, .. } = self.recording;
        let density = extent.density().max(SOFT_PIXELS / extent.units.max_element());
        let blend = |mark: &Mark| convert::blend_mode(blend_of(&mark.part));
        let clip = |mark: &Mark| mark.clip.as_ref().map(|clip| Arc::as_ptr(clip).addr());
        for run in marks.chunk_by(|a, b| clip(a) == clip(b) && blend(a) == blend(b)) {
            let (stencils, blend) = (run[0].clip.as_deref().unwrap_or_default(), blend(&run[0]));
            let parts = run.iter().flat_map(|Mark { part, .. }| match part.is_soft() {
                true => part.flattened(path_elements, extent.units, density),
                false => vec![part.clone()],
            });
            let Some(blend) = blend else {
                self.paint_within(surface, stencils, parts);
                continue;
            };
            // One by one, since what is inside a mask is blended as a whole.
            surface.push_blend_mode(blend);
            parts.for_each(|part| self.paint_within(surface, stencils, [part]));
            surface.pop();
        }
    }

    fn paint_within(&mut self, surface: &mut Surface, clip: &[Stencil], parts: impl IntoIterator<Item = Command>) {
        for stencil in clip {
            // A clip path cannot join shapes that wind different ways, or be turned inside out.
            if let ([shape], false) = (&stencil.shapes[..], stencil.inverted) {
                surface.push_clip_path(shape, &FillRule::NonZero);
                continue;
            }
            let (ground, ink) =
                if stencil.inverted { (Rgba8::WHITE, Rgba8::BLACK) } else { (Rgba8::BLACK, Rgba8::WHITE) };
            let mask = self.mask(surface, ground, |_, mask| {
                stencil.shapes.iter().for_each(|shape| draw_path(mask, shape, Some(convert::plain_fill(ink)), None));
            });
            surface.push_mask(mask);
        }
        for part in parts {
            surface.push_transform(&convert::transform(&part.transform));
            self.paint_part(surface, &part);
            surface.pop();
        }
        clip.iter().for_each(|_| surface.pop());
    }

    fn paint_part(&mut self, surface: &mut Surface, part: &Command) {
        let (mut fill, stroke) = (convert::fill(part), convert::stroke(part));
        match &part.geometry {
            Geometry::Image(placement) => return self.images.draw(surface, placement, part.fill),
            Geometry::Text { line, origin, size } => {
                if let Some(fonts) = self.fonts.of(line) {
                    // Where outlines must do the showing, unseen text lies under them to be found.
                    let is_plain = gradients_of(part)[0].is_none() && !line.runs.iter().any(|run| run.is_synthetic);
                    let ink = fill.take_if(|_| is_plain).unwrap_or_else(|| convert::plain_fill(Rgba8::TRANSPARENT));
                    surface.set_fill(Some(ink));
                    surface.set_stroke(None);
                    set_line(surface, line, fonts, *origin, *size);
                }
            }
            _ => {}
        }
        if fill.is_none() && stroke.is_none() {
            return;
        }
        let purpose = if stroke.is_some() { Purpose::Stroke } else { Purpose::Fill };
        let outline = convert::outline(part, &self.recording.path_elements, purpose);
        let bounds = control_box(&outline);
        match (convert::path(&outline), stroke) {
            (Some(_), Some(stroke)) if bounds.size().max_side() < part.pen.weight * 1e-3 && is_open(part) => {
                draw_dot(surface, part, bounds, stroke);
            }
            (Some(path), stroke) => draw_path(surface, &path, fill, stroke),
            (None, _) => {}
        }
    }
}

fn is_open(part: &Command) -> bool {
    matches!(part.geometry, Geometry::Line { .. } | Geometry::Path(_))
}

/// A line of no length shows its caps, which viewers leave out.
fn draw_dot(surface: &mut Surface, part: &Command, place: Rect, stroke: Stroke) {
    let radius = part.pen.weight / 2.0;
    let dot = match part.pen.cap {
        StrokeCap::Butt => None,
        StrokeCap::Round => convert::path(Circle::new(place.center(), radius).to_path(radius * 1e-3).elements()),
        StrokeCap::Project => convert::rect(place.inflate(radius, radius)),
    };
    let fill = Fill { paint: stroke.paint, opacity: stroke.opacity, rule: FillRule::NonZero };
    if let Some(dot) = dot {
        draw_path(surface, &dot, Some(fill), None);
    }
}

fn fill_rect(surface: &mut Surface, rect: Rect, color: Rgba8) {
    convert::rect(rect).iter().for_each(|path| draw_path(surface, path, Some(convert::plain_fill(color)), None));
}

fn draw_path(surface: &mut Surface, path: &Path, fill: Option<Fill>, stroke: Option<Stroke>) {
    surface.set_fill(fill);
    surface.set_stroke(stroke);
    surface.draw_path(path);
}
