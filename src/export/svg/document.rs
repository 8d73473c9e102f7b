//! Writes drawing to a temporary file as it comes, with its clips, blend modes and erasing.

use std::io::{BufWriter, Result, Seek, Write};
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use vello_common::kurbo::{Rect, Vec2};

use super::filters::Filter;
use super::gradients::Gradients;
use super::images::{Images, write_image};
use super::shapes::{Area, Hex, Lettering, Precision, write_opacity, write_shape};
use crate::canvas::display_list::{Command, DisplayList, Geometry};
use crate::canvas::{Blend, ClipOutline, Frame, Rgba8};
use crate::export::vector::gatherer::{Extent, Format, Paper};
use crate::export::vector::parts::{MITER_LIMIT, affine, blend_of, clip_of, gradients_of, local_bounds};
use crate::files::disk::{self, Spool};

/// A canvas spreads the shadow of a shape no further than this, in sketch units.
const MAX_SHADOW_DEVIATION: f64 = 128.0;

pub struct Document {
    body: BufWriter<Spool>,
    extent: Extent,
    defined: Definitions,
}

#[derive(Default)]
struct Definitions {
    images: Images,
    gradients: Gradients,
    /// How many there have been of each. The latest clip is the innermost.
    clips: usize,
    erasures: usize,
    filters: usize,
}

impl Format for Document {
    const NAME: &'static str = "SVG";

    fn new() -> Result<Self> {
        let body = BufWriter::new(disk::spool()?);
        Ok(Self { body, extent: Extent::default(), defined: Definitions::default() })
    }

    fn restart(&mut self, extent: Extent, base: Rgba8) -> Result<()> {
        self.body.flush()?;
        disk::empty(self.body.get_mut())?;
        (self.extent, self.defined) = (extent, Definitions::default());
        if base.is_visible() {
            let DVec2 { x: width, y: height } = extent.units;
            writeln!(self.body, r#"<rect id="background" width="{width}" height="{height}" fill="{}"/>"#, Hex(base))?;
        }
        Ok(())
    }

    fn begin_erasing(&mut self) -> Result<()> {
        self.defined.erasures += 1;
        writeln!(self.body, "</g>")?;
        self.begin_mask(&format!("erase{}", self.defined.erasures))
    }

    fn end_erasing(&mut self) -> Result<()> {
        writeln!(self.body, "</mask>")
    }

    fn define_clip(&mut self, outlines: &[Arc<ClipOutline>]) -> Result<()> {
        for outline in outlines {
            self.defined.clips += 1;
            if outline.inverted {
                self.begin_mask(&format!("clip{}", self.defined.clips))?;
            } else {
                writeln!(self.body, r#"<clipPath id="clip{}">"#, self.defined.clips)?;
            }
            for shape in outline.shapes.commands.iter().filter(|shape| shape.transform.is_finite()) {
                write_shape(&mut self.body, shape, &outline.shapes, Lettering::Outlines, [None; 2])?;
            }
            writeln!(self.body, "</{}>", if outline.inverted { "mask" } else { "clipPath" })?;
        }
        Ok(())
    }

    fn draw(&mut self, part: &Command, list: &DisplayList) -> Result<()> {
        let (shadow, blur) = part.effects.as_ref().map_or((None, 0.0), |effects| (effects.shadow, effects.blur));
        if let Some(shadow) = shadow {
            let most = if matches!(part.geometry, Geometry::Image(_)) { f64::INFINITY } else { MAX_SHADOW_DEVIATION };
            let filter = Filter { blur: blur.hypot(most.min(shadow.blur / 2.0)), color: Some(shadow.color) };
            self.write_filtered(part, list, &filter, shadow.offset)?;
        }
        if blur > 0.0 {
            return self.write_filtered(part, list, &Filter { blur, color: None }, DVec2::ZERO);
        }
        let groups = self.open_groups(part)?;
        self.write_element(part, list, Lettering::Text)?;
        self.close_groups(groups)
    }

    fn draw_pixels(&mut self, frame: &Frame) -> Result<()> {
        write_image(&mut self.body, "picture", self.extent.units.into(), [frame.width, frame.height], &frame.to_rgba())
    }

    fn finish(&mut self, mut out: &mut dyn Write, seed: u32, paper: Option<&Paper>) -> Result<()> {
        let ([width, height], view) = match paper {
            Some(paper) => (paper.millimetres.to_array().map(|side| Precision::CANVAS.of(side) + "mm"), paper.bounds),
            None => (self.extent.pixels.map(|side| side.to_string()), self.extent.rect()),
        };
        // Adding zero takes the sign off a zero.
        let [x, y, across, down] = [view.x0, view.y0, view.width(), view.height()].map(|number| number as f32 + 0.0);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#)?;
        write!(out, r#"width="{width}" height="{height}" viewBox="{x} {y} {across} {down}" "#)?;
        writeln!(out, r#"stroke-miterlimit="{MITER_LIMIT}">"#)?;
        writeln!(out, "<metadata>Seed: {seed}</metadata>")?;
        paper.map_or(Ok(()), |paper| open_page(&mut out, paper, self.extent.rect()))?;
        for erasure in (1..=self.defined.erasures).rev() {
            writeln!(out, r#"<g mask="url(#erase{erasure})">"#)?;
        }
        self.body.rewind()?;
        std::io::copy(self.body.get_mut(), out)?;
        writeln!(out, "{}</svg>", if paper.is_some() { "</g>\n" } else { "" })
    }
}

impl Document {
    /// Opens a mask that lets all through, apart from what is then drawn in black.
    fn begin_mask(&mut self, id: &str) -> Result<()> {
        let area = Area(self.extent.rect());
        writeln!(self.body, r#"<mask id="{id}" maskUnits="userSpaceOnUse" {area}><rect {area} fill="white"/>"#)
    }

    /// Opens groups for the blend mode and the clip, and says how many.
    fn open_groups(&mut self, part: &Command) -> Result<usize> {
        let blend = css_name(blend_of(part));
        // Outermost, since what is inside a clipped group cannot blend with what is outside.
        if let Some(blend) = blend {
            write!(self.body, r#"<g style="mix-blend-mode:{blend}">"#)?;
        }
        let clips = clip_of(part).map_or(&[][..], |clip| &clip.outlines);
        for (outline, number) in clips.iter().zip(self.defined.clips + 1 - clips.len()..) {
            write!(self.body, r#"<g {}="url(#clip{number})">"#, if outline.inverted { "mask" } else { "clip-path" })?;
        }
        Ok(clips.len() + usize::from(blend.is_some()))
    }

    fn close_groups(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| writeln!(self.body, "</g>"))
    }

    /// The filter is on a group of its own, since the shape's transform must not apply to it.
    fn write_filtered(&mut self, part: &Command, list: &DisplayList, filter: &Filter, offset: DVec2) -> Result<()> {
        let bounds = affine(&part.transform).transform_rect_bbox(local_bounds(part, &list.path_elements));
        let Some(region) = filter.region(bounds + Vec2::new(offset.x, offset.y), self.extent.rect()) else {
            return Ok(());
        };
        self.defined.filters += 1;
        let id = format!("filter{}", self.defined.filters);
        filter.define(&mut self.body, &id, region)?;
        let groups = self.open_groups(part)?;
        write!(self.body, r#"<g filter="url(#{id})">"#)?;
        let moved = Command { transform: DAffine2::from_translation(offset) * part.transform, ..part.clone() };
        self.write_element(&moved, list, if filter.color.is_some() { Lettering::Outlines } else { Lettering::Text })?;
        self.close_groups(groups + 1)
    }

    fn write_element(&mut self, part: &Command, list: &DisplayList, lettering: Lettering) -> Result<()> {
        if let Geometry::Image(placement) = &part.geometry {
            return self.defined.images.write(&mut self.body, placement, part);
        }
        let [fill, stroke] = gradients_of(part).map(|gradient| {
            let gradients = &mut self.defined.gradients;
            gradient.map(|it| gradients.define(&mut self.body, it, part, list, self.extent.rect())).transpose()
        });
        write_shape(&mut self.body, part, list, lettering, [fill?, stroke?])
    }
}

/// Writes the margins, and opens a group that keeps the drawing out of them.
fn open_page(out: &mut impl Write, paper: &Paper, canvas: Rect) -> Result<()> {
    for margin in &paper.margins {
        write!(out, r#"<rect class="margin" {} fill="{}""#, Area(*margin), Hex(paper.margin_color))?;
        write_opacity(out, "fill-opacity", paper.margin_color)?;
        writeln!(out, "/>")?;
    }
    writeln!(out, r#"<clipPath id="canvas"><rect {}/></clipPath>"#, Area(canvas))?;
    writeln!(out, r#"<g clip-path="url(#canvas)">"#)
}

fn css_name(blend: Blend) -> Option<&'static str> {
    Some(match blend {
        Blend::Normal | Blend::Remove | Blend::Replace => return None,
        Blend::Add => "plus-lighter",
        Blend::Darkest => "darken",
        Blend::Lightest => "lighten",
        Blend::Difference => "difference",
        Blend::Exclusion => "exclusion",
        Blend::Multiply => "multiply",
        Blend::Screen => "screen",
        Blend::Overlay => "overlay",
        Blend::HardLight => "hard-light",
        Blend::SoftLight => "soft-light",
        Blend::Dodge => "color-dodge",
        Blend::Burn => "color-burn",
    })
}
