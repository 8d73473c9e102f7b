//! Follows a canvas's drawing for SVG and PDF: drops what is hidden, and falls back on pixels where shapes will not do.

use std::io::{Error, Result, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use glam::{DAffine2, DVec2, UVec2};
use vello_common::kurbo::Rect;

use super::VectorExport;
use super::parts::{blend_of, clip_of, for_each_part, has_vanished};
use crate::canvas::display_list::{Command, DisplayList, Geometry};
use crate::canvas::{Blend, Clip, ClipOutline, Frame, PendingFrame, Rgba8, Step, Tap};
use crate::export::page::margin_color;
use crate::export::{Page, Settings};
use crate::files::write_atomically;

/// Each stretch of erasing nests all earlier drawing one group deeper, and viewers refuse deep nesting.
const MAX_ERASURES: usize = 32;
/// A canvas keeps the outlines of only so many nested clips.
const MAX_CLIPS: usize = 16;
/// How many millimetres of a margin lie under the canvas. Edges that only meet show a hairline in viewers.
const UNDERLAP: f64 = 1.0;

/// The size of the canvas.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub pixels: [u32; 2],
    pub units: DVec2,
}

impl Extent {
    pub fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.units.x, self.units.y)
    }

    pub fn density(self) -> f64 {
        f64::from(self.pixels[0]) / self.units.x
    }
}

/// The page around a canvas. Its boxes are in the canvas's coordinates.
pub struct Paper {
    pub millimetres: DVec2,
    pub bounds: Rect,
    pub margins: Vec<Rect>,
    pub margin_color: Rgba8,
}

impl Paper {
    fn new(page: Page, canvas: DVec2, margin_color: Rgba8) -> Self {
        let layout = page.layout(canvas);
        let gap = layout.origin / layout.scale;
        let bounds = Rect::new(-gap.x, -gap.y, canvas.x + gap.x, canvas.y + gap.y);
        let under = if margin_color.is_opaque() { UNDERLAP / layout.scale } else { 0.0 };
        let margins = match layout.origin {
            origin if origin.max_element() < 1e-6 || !margin_color.is_visible() => Vec::new(),
            _ if gap.x > gap.y => vec![Rect { x1: under, ..bounds }, Rect { x0: canvas.x - under, ..bounds }],
            _ => vec![Rect { y1: under, ..bounds }, Rect { y0: canvas.y - under, ..bounds }],
        };
        Self { millimetres: layout.page, bounds, margins, margin_color }
    }
}

/// A kind of file that shapes are gathered for.
pub trait Format: Sized + Send + 'static {
    const NAME: &'static str;

    fn new() -> Result<Self>;

    /// Drops all that was drawn, which `base` hides.
    fn restart(&mut self, extent: Extent, base: Rgba8) -> Result<()>;

    /// What this format alone cannot show of `command`.
    fn obstacle_in(&self, _command: &Command, _list: &DisplayList) -> Option<&'static str> {
        None
    }

    /// The parts from here to `end_erasing` are black, and make a mask over all that came before.
    fn begin_erasing(&mut self) -> Result<()>;

    fn end_erasing(&mut self) -> Result<()>;

    /// Gives the clip of the later parts that have one, outermost first.
    fn define_clip(&mut self, outlines: &[Arc<ClipOutline>]) -> Result<()>;

    /// Takes one of the [parts](for_each_part) of a command from `list`.
    fn draw(&mut self, part: &Command, list: &DisplayList) -> Result<()>;

    /// Covers the canvas with `frame`.
    fn draw_pixels(&mut self, frame: &Frame) -> Result<()>;

    fn finish(&mut self, out: &mut dyn Write, seed: u32, paper: Option<&Paper>) -> Result<()>;
}

pub struct Gatherer<F>(Arc<Mutex<Gathered<F>>>);

impl<F> Clone for Gatherer<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<F: Format> VectorExport for Gatherer<F> {
    fn new(settings: &Settings) -> Result<Self> {
        let (format, settings) = (F::new()?, settings.clone());
        let (extent, error, progress) = Default::default();
        Ok(Self(Arc::new(Mutex::new(Gathered { format, settings, extent, error, progress }))))
    }

    fn tap(&self) -> Tap {
        let gatherer = self.clone();
        Arc::new(move |step| gatherer.lock().take(step))
    }

    fn write(&self, picture: &PendingFrame, path: &Path) -> Result<Option<String>> {
        let mut remark = None;
        write_atomically(path, |out| self.write_to(picture, out).map(|said| remark = said))?;
        Ok(remark)
    }
}

impl<F: Format> Gatherer<F> {
    /// Like [`VectorExport::write`], to anywhere.
    pub fn write_to(&self, picture: &PendingFrame, out: &mut dyn Write) -> Result<Option<String>> {
        let obstacle = self.lock().finish(picture, out)?;
        Ok(obstacle.map(|obstacle| format!("holds pixels, since {} cannot show {obstacle}.", F::NAME)))
    }

    fn lock(&self) -> MutexGuard<'_, Gathered<F>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Gathered<F> {
    format: F,
    settings: Settings,
    extent: Extent,
    /// The first failure to take a step.
    error: Option<Error>,
    progress: Progress,
}

/// What has happened since the canvas was last wiped.
#[derive(Default)]
struct Progress {
    /// What the picture has in it that the format cannot show.
    obstacle: Option<&'static str>,
    /// The one that was last defined.
    clip: Weak<Clip>,
    erasures: usize,
    is_erasing: bool,
}

impl<F: Format> Gathered<F> {
    fn take(&mut self, step: Step) {
        let result = match step {
            Step::Blank { pixels, density } => {
                let units = UVec2::from(pixels).as_dvec2() / density;
                // The pixels may stop just short of the canvas's edge, which would put it off centre on a page.
                let units = if self.settings.page.is_some() { (units - 1e-6).ceil() } else { units };
                self.extent = Extent { pixels, units };
                self.restart(Rgba8::TRANSPARENT)
            }
            Step::Draw(list) => self.draw(list),
        };
        self.error = self.error.take().or(result.err());
    }

    fn finish(&mut self, picture: &PendingFrame, out: &mut dyn Write) -> Result<Option<&'static str>> {
        self.error.take().map_or(Ok(()), Err)?;
        let obstacle = self.progress.obstacle;
        if obstacle.is_some() {
            self.restart(Rgba8::TRANSPARENT)?;
            self.format.draw_pixels(&picture.wait())?;
        }
        self.set_erasing(false)?;
        let paper = self.settings.page.map(|page| Paper::new(page, self.extent.units, margin_color(&picture.wait())));
        self.format.finish(out, self.settings.seed, paper.as_ref())?;
        Ok(obstacle)
    }

    fn restart(&mut self, base: Rgba8) -> Result<()> {
        self.progress = Progress::default();
        self.format.restart(self.extent, base)
    }

    fn draw(&mut self, list: &DisplayList) -> Result<()> {
        if let Some(base) = list.base {
            self.restart(base)?;
        }
        for command in
            list.commands.iter().filter(|it| it.transform.is_finite() && !has_vanished(it, &list.path_elements))
        {
            if self.is_wiped_by(command) {
                self.restart(Rgba8::TRANSPARENT)?;
                continue;
            }
            let new_clip = clip_of(command).filter(|clip| Arc::as_ptr(clip) != self.progress.clip.as_ptr());
            self.progress.obstacle = self.progress.obstacle.or_else(|| self.obstacle_in(command, list, new_clip));
            if self.progress.obstacle.is_some() {
                continue;
            }
            self.set_erasing(blend_of(command) == Blend::Remove)?;
            if let Some(clip) = new_clip {
                self.progress.clip = Arc::downgrade(clip);
                self.format.define_clip(&clip.outlines)?;
            }
            for_each_part(command, |part| self.format.draw(part, list))?;
        }
        Ok(())
    }

    fn is_wiped_by(&self, command: &Command) -> bool {
        let Geometry::Rect { min, max, radius: 0.0 } = command.geometry else { return false };
        let Some(effects) = command.effects.as_ref().filter(|it| it.blend() == Blend::Remove) else { return false };
        let is_even = effects.clip.is_none() && effects.fill_gradient.is_none() && effects.blur == 0.0;
        let is_solid = is_even && command.fill.is_opaque() && command.transform == DAffine2::IDENTITY;
        is_solid && min.max_element() <= 0.0 && max.cmpge(self.extent.units).all()
    }

    fn obstacle_in(&self, command: &Command, list: &DisplayList, new_clip: Option<&Arc<Clip>>) -> Option<&'static str> {
        let outlines = new_clip.map_or(&[][..], |clip| &clip.outlines);
        let mut shapes = outlines.iter().flat_map(|outline| &outline.shapes.commands);
        let Progress { is_erasing, erasures, .. } = self.progress;
        match blend_of(command) {
            Blend::Remove if !is_erasing && erasures == MAX_ERASURES => Some("erasing so many times over"),
            _ if outlines.len() > MAX_CLIPS => Some("so many clips within each other"),
            _ if shapes.any(|shape| matches!(shape.geometry, Geometry::Image(_))) => Some("an image used as a clip"),
            _ => self.format.obstacle_in(command, list),
        }
    }

    fn set_erasing(&mut self, is_erasing: bool) -> Result<()> {
        match (std::mem::replace(&mut self.progress.is_erasing, is_erasing), is_erasing) {
            (false, true) => {
                self.progress.erasures += 1;
                self.format.begin_erasing()
            }
            (true, false) => self.format.end_erasing(),
            _ => Ok(()),
        }
    }
}
