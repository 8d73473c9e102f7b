//! Draws a journal at some scale, with a rasteriser of its own.

use std::sync::Arc;

use glam::UVec2;

use super::journal::{Bookmark, Journal};
use crate::canvas::display_list::{Command, DisplayList, Geometry};
use crate::canvas::effects::{MAX_OUTLINES, clip_mask};
use crate::canvas::images::Screen;
use crate::canvas::memory::{Counted, Tally};
use crate::canvas::queue::RasterQueue;
use crate::canvas::raster::Rasterizer;
use crate::canvas::{Bitmap, Clip, Effects, Frame, LayerDrawing, PendingFrame};
use crate::stop::Deadline;

/// How many clips keep their masks, for a sketch that goes back and forth between them.
const KEPT_CLIPS: usize = 4;

/// The pixels to draw on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Target {
    pub size: UVec2,
    pub density: f64,
    /// `density` over that of the canvas itself.
    pub zoom: f64,
}

impl Target {
    fn blank(self) -> Frame {
        Frame::blank(self.size.x, self.size.y)
    }

    pub fn bytes(self) -> usize {
        self.size.x as usize * self.size.y as usize * 4
    }

    /// Stretches `bitmap` over every pixel.
    fn cover_with(self, bitmap: Bitmap) -> Command {
        Command::covering(bitmap, self.size.as_dvec2() / self.density, true)
    }
}

pub(super) struct Renderer {
    target: Target,
    queue: RasterQueue,
    list: DisplayList,
    /// How far the picture has got.
    drawn: Option<Bookmark>,
    /// The canvas's clips, and the same at this scale. The newest is last.
    clips: Vec<[Arc<Clip>; 2]>,
    /// The picture as `drawn`, if it has been asked for in that form.
    bitmap: Option<Bitmap>,
    _counted: Counted,
}

impl Renderer {
    /// The one in `slot`, or a new one in its place if that has another target.
    pub fn for_target<'a>(slot: &'a mut Option<Self>, target: Target, memory: &Tally) -> &'a mut Self {
        // Waiting keeps work from piling up while the window's corner is dragged.
        slot.take_if(|renderer| renderer.target != target).inspect(|renderer| renderer.queue.finish());
        slot.get_or_insert_with(|| Self {
            target,
            queue: RasterQueue::new(target.blank(), target.density),
            list: DisplayList::default(),
            drawn: None,
            clips: Vec::new(),
            bitmap: None,
            _counted: memory.count(target.bytes()),
        })
    }

    /// Draws only what is new since the last call, where it can.
    pub fn frame(&mut self, journal: &Journal) -> PendingFrame {
        let (start, runs) = journal.since(self.drawn.take());
        self.bitmap = None;
        if let Some(start) = start {
            let (base, picture) = start.parts();
            self.list.restart(base);
            picture.into_iter().for_each(|picture| self.list.push(self.target.cover_with(picture)));
        }
        // Commands in a row share their effects, and the rasteriser relies on that for its speed.
        let mut last_effects: Option<[Arc<Effects>; 2]> = None;
        for (list, commands) in runs {
            for mut command in commands.iter().cloned() {
                if let Some(effects) = command.effects.as_mut().filter(|effects| effects.clip.is_some()) {
                    last_effects.take_if(|[own, _]| !Arc::ptr_eq(own, effects));
                    let [_, scaled] =
                        last_effects.get_or_insert_with(|| [effects.clone(), self.scale_effects(effects)]);
                    *effects = scaled.clone();
                }
                sharpen_image(&mut command, self.target);
                self.list.push_from(list, command);
                if self.list.is_full() {
                    self.queue.submit(&mut self.list);
                }
            }
        }
        self.drawn = Some(journal.end);
        self.queue.submit_frame(&mut self.list)
    }

    pub fn bitmap(&mut self, journal: &Journal) -> Bitmap {
        let kept = self.bitmap.clone().filter(|_| self.drawn == Some(journal.end));
        let bitmap = kept.unwrap_or_else(|| self.frame(journal).wait().to_bitmap());
        self.bitmap.insert(bitmap).clone()
    }

    fn scale_effects(&mut self, effects: &Effects) -> Arc<Effects> {
        Arc::new(Effects { clip: effects.clip.as_ref().map(|clip| self.scale_clip(clip)), ..Effects::clone(effects) })
    }

    fn scale_clip(&mut self, clip: &Arc<Clip>) -> Arc<Clip> {
        if let Some([_, scaled]) = self.clips.iter().find(|[own, _]| Arc::ptr_eq(own, clip)) {
            return scaled.clone();
        }
        let target = self.target;
        let outlines = if clip.outlines.len() > MAX_OUTLINES { &[] } else { &clip.outlines[..] };
        let masks = outlines.iter().map(|outline| clip_mask(outline, target.blank(), target.density));
        let drawn = masks.reduce(|mut outer, inner| {
            outer.multiply_alpha(&inner);
            outer
        });
        // A clip nested too deeply to keep all its outlines has its mask stretched.
        let mask = drawn.unwrap_or_else(|| {
            let (mut rasterizer, mut list) = (Rasterizer::new(target.blank(), target.density), DisplayList::default());
            list.push(target.cover_with(clip.mask.to_bitmap()));
            rasterizer.draw(&list, &Deadline::current());
            rasterizer.pixels().clone()
        });
        let scaled = Arc::new(Clip::new(mask, Vec::new(), &Tally::default()));
        self.clips.drain(..self.clips.len().saturating_sub(KEPT_CLIPS - 1));
        self.clips.push([clip.clone(), scaled.clone()]);
        scaled
    }
}

/// Puts a finer picture of a layer or an SVG in the place of its own.
#[inline]
fn sharpen_image(command: &mut Command, Target { size, density, zoom }: Target) {
    let Geometry::Image(placement) = &mut command.geometry else { return };
    match placement.layer.take().as_deref() {
        Some(LayerDrawing::Layer(layer)) => {
            let Some(bitmap) = layer.magnified(zoom) else { return };
            let corner = UVec2::new(bitmap.width, bitmap.height).as_dvec2();
            (placement.bitmap, placement.source) = (bitmap, placement.source.map(|place| (place * zoom).min(corner)));
        }
        Some(LayerDrawing::Vector(vector)) => {
            let screen = Screen { size: size.as_dvec2(), density };
            if let Some(sharp) = vector.rasterize(command.transform, command.effects.as_deref(), screen) {
                **placement = sharp;
            }
        }
        None => {}
    }
}
