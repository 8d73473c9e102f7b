//! Gathers drawing in a temporary file, with its clips, blend modes and erasing.

use std::fs::File;
use std::io::{BufWriter, Error, Result, Seek, Write};
use std::sync::Arc;

use glam::DAffine2;

use super::images::{Images, write_image};
use super::shapes::{Hex, Lettering, write_shape};
use crate::canvas::display_list::{Command, DisplayList, Geometry, Pen};
use crate::canvas::{Blend, Clip, ClipOutline, Frame, Rgba8, Step};

/// Each stretch of erasing nests all earlier drawing one group deeper, and viewers refuse deep nesting.
const MAX_ERASURES: usize = 32;
/// A canvas keeps the outlines of only so many nested clips.
const MAX_CLIPS: usize = 16;

pub struct Document {
    body: BufWriter<File>,
    /// The first failure to write the body.
    error: Option<Error>,
    /// What the picture has in it that SVG cannot show.
    obstacle: Option<&'static str>,
    pixels: [u32; 2],
    units: [f64; 2],
    images: Images,
    /// How many clips have been defined. The latest is `clip`'s innermost.
    clips: usize,
    clip: Option<Arc<Clip>>,
    erasures: usize,
    is_erasing: bool,
}

impl Document {
    pub fn new() -> Result<Self> {
        Ok(Self {
            body: BufWriter::new(tempfile::tempfile()?),
            error: None,
            obstacle: None,
            pixels: [0; 2],
            units: [0.0; 2],
            images: Images::default(),
            clips: 0,
            clip: None,
            erasures: 0,
            is_erasing: false,
        })
    }

    pub fn take(&mut self, step: Step) {
        let result = match step {
            Step::Blank { pixels, density } => {
                (self.pixels, self.units) = (pixels, pixels.map(|side| f64::from(side) / density));
                self.restart(Rgba8::TRANSPARENT)
            }
            Step::Draw(list) => self.draw(list),
        };
        self.error = self.error.take().or(result.err());
    }

    pub fn obstacle(&self) -> Option<&'static str> {
        self.obstacle
    }

    pub fn replace_with(&mut self, frame: &Frame) -> Result<()> {
        self.restart(Rgba8::TRANSPARENT)?;
        write_image(&mut self.body, "picture", self.units, [frame.width, frame.height], &frame.to_rgba())
    }

    pub fn finish(&mut self, out: &mut dyn Write) -> Result<()> {
        self.error.take().map_or(Ok(()), Err)?;
        self.set_erasing(false)?;
        let ([width, height], [across, down]) = (self.pixels, self.units);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#)?;
        writeln!(out, r#"width="{width}" height="{height}" viewBox="0 0 {across} {down}" stroke-miterlimit="10">"#)?;
        for erasure in (1..=self.erasures).rev() {
            writeln!(out, r#"<g mask="url(#erase{erasure})">"#)?;
        }
        self.body.rewind()?;
        std::io::copy(self.body.get_mut(), out)?;
        writeln!(out, "</svg>")
    }

    /// Drops all that was drawn, which `base` hides.
    fn restart(&mut self, base: Rgba8) -> Result<()> {
        self.body.rewind()?;
        self.body.get_ref().set_len(0)?;
        (self.obstacle, self.images, self.clip) = (None, Images::default(), None);
        (self.clips, self.erasures, self.is_erasing) = (0, 0, false);
        if base.is_visible() {
            let [width, height] = self.units;
            writeln!(self.body, r#"<rect id="background" width="{width}" height="{height}" fill="{}"/>"#, Hex(base))?;
        }
        Ok(())
    }

    fn draw(&mut self, list: &DisplayList) -> Result<()> {
        if let Some(base) = list.base {
            self.restart(base)?;
        }
        for command in list.commands.iter().filter(|command| command.transform.is_finite()) {
            let blend = command.effects.as_ref().map_or(Blend::Normal, |effects| effects.blend());
            let clip = command.effects.as_ref().and_then(|effects| effects.clip.as_ref());
            if blend == Blend::Remove && clip.is_none() && self.is_covered_by(command) {
                self.restart(Rgba8::TRANSPARENT)?;
                continue;
            }
            self.obstacle = self.obstacle.or_else(|| self.obstacle_in(blend, clip));
            if self.obstacle.is_none() {
                self.set_erasing(blend == Blend::Remove)?;
                self.define_clip(clip)?;
                for part in parts(command, blend).into_iter().flatten() {
                    self.write_command(&part, list, css_name(blend), clip.map_or(&[], |clip| &clip.outlines))?;
                }
            }
        }
        Ok(())
    }

    fn is_covered_by(&self, command: &Command) -> bool {
        let Geometry::Rect { min, max, radius: 0.0 } = command.geometry else { return false };
        let is_solid = command.fill.is_opaque() && command.transform == DAffine2::IDENTITY;
        is_solid && min.max_element() <= 0.0 && max.cmpge(self.units.into()).all()
    }

    fn obstacle_in(&self, blend: Blend, clip: Option<&Arc<Clip>>) -> Option<&'static str> {
        let new_outlines = clip.filter(|clip| !self.has_defined(clip)).map_or(&[][..], |clip| &clip.outlines);
        let mut shapes = new_outlines.iter().flat_map(|outline| &outline.shapes.commands);
        match blend {
            Blend::Remove if !self.is_erasing && self.erasures == MAX_ERASURES => Some("erasing so many times over"),
            _ if new_outlines.len() > MAX_CLIPS => Some("so many clips within each other"),
            _ => shapes.any(|shape| matches!(shape.geometry, Geometry::Image(_))).then_some("an image used as a clip"),
        }
    }

    /// Erased shapes go in a mask over all that came before.
    fn set_erasing(&mut self, is_erasing: bool) -> Result<()> {
        match (std::mem::replace(&mut self.is_erasing, is_erasing), is_erasing) {
            (false, true) => {
                self.erasures += 1;
                writeln!(self.body, "</g>")?;
                self.begin_mask(&format!("erase{}", self.erasures))
            }
            (true, false) => writeln!(self.body, "</mask>"),
            _ => Ok(()),
        }
    }

    /// Opens a mask that lets all through, apart from what is then drawn in black.
    fn begin_mask(&mut self, id: &str) -> Result<()> {
        let area = format!(r#"x="0" y="0" width="{}" height="{}""#, self.units[0], self.units[1]);
        writeln!(self.body, r#"<mask id="{id}" maskUnits="userSpaceOnUse" {area}><rect {area} fill="white"/>"#)
    }

    fn has_defined(&self, clip: &Arc<Clip>) -> bool {
        self.clip.as_ref().is_some_and(|defined| Arc::ptr_eq(defined, clip))
    }

    fn define_clip(&mut self, clip: Option<&Arc<Clip>>) -> Result<()> {
        let Some(clip) = clip.filter(|clip| !self.has_defined(clip)) else { return Ok(()) };
        self.clip = Some(clip.clone());
        for outline in &clip.outlines {
            self.clips += 1;
            if outline.inverted {
                self.begin_mask(&format!("clip{}", self.clips))?;
            } else {
                writeln!(self.body, r#"<clipPath id="clip{}">"#, self.clips)?;
            }
            for shape in outline.shapes.commands.iter().filter(|shape| shape.transform.is_finite()) {
                write_shape(&mut self.body, shape, &outline.shapes, Lettering::Outlines)?;
            }
            writeln!(self.body, "</{}>", if outline.inverted { "mask" } else { "clipPath" })?;
        }
        Ok(())
    }

    fn write_command(
        &mut self,
        command: &Command,
        list: &DisplayList,
        blend: Option<&str>,
        clips: &[Arc<ClipOutline>],
    ) -> Result<()> {
        let out = &mut self.body;
        // Outermost, since what is inside a clipped group cannot blend with what is outside.
        if let Some(blend) = blend {
            write!(out, r#"<g style="mix-blend-mode:{blend}">"#)?;
        }
        for (outline, number) in clips.iter().zip(self.clips + 1 - clips.len()..) {
            write!(out, r#"<g {}="url(#clip{number})">"#, if outline.inverted { "mask" } else { "clip-path" })?;
        }
        match &command.geometry {
            Geometry::Image(placement) => self.images.write(out, placement, command)?,
            _ => write_shape(out, command, list, Lettering::Text)?,
        }
        (0..clips.len() + usize::from(blend.is_some())).try_for_each(|_| writeln!(out, "</g>"))
    }
}

/// The command as it is written: in black for a mask, and in two for a blend mode, which mixes stroke with fill.
fn parts(command: &Command, blend: Blend) -> [Option<Command>; 2] {
    let mut first = command.clone();
    let mut second = None;
    if blend == Blend::Remove {
        [&mut first.fill, &mut first.pen.color].into_iter().for_each(|color| color.0[..3].fill(0));
    } else if css_name(blend).is_some() {
        second = Some(Command { fill: Rgba8::TRANSPARENT, ..command.clone() });
        first.pen = Pen::NONE;
    }
    [Some(first), second].map(|part| part.filter(|part| part.fill.is_visible() || part.pen.is_visible()))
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
