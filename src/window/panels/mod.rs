//! All that the window shows besides the canvas: the strip of controls, a side panel and the status bar.
//!
//! They sit beside and under the canvas, and cover it only where the screen has no room for them.

mod bar;
mod help;
mod pane;
mod pointer;
mod strip;
mod tweaks;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec2;
use vello_common::kurbo::{Rect, Size};

use super::link::{Note, Status};
use super::screen::Pixels;
use crate::canvas::{CanvasError, Frame};
use pane::Pane;
pub use pointer::PanelAction;
use pointer::Pointer;

const SIDE: Size = Size::new(270.0, 320.0);
/// Less than this is not believed of a screen.
const LEAST_ROOM: f64 = 400.0;
const BACKDROP: u32 = 0x12_13_18;
const NOTE_TIME: Duration = Duration::from_secs(3);
const PROBLEM_TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Help,
    Tweaks,
}

pub struct Panels {
    /// Pixels to each of the sketch's units, and to each of ours.
    scale: f64,
    zoom: f64,
    seed: u32,
    status: Status,
    side: Option<Side>,
    keeps_bar: bool,
    is_recording: bool,
    /// With when it goes.
    note: Option<(Note, Instant)>,
    /// The colour whose channels are showing.
    unfolded: Option<String>,
    /// The strip, the side panel and the bar. A later one is on top.
    panes: [Pane; 3],
    pointer: Pointer,
    /// In pixels.
    canvas_size: DVec2,
    /// The strip's tallest yet, so that changing text does not shake the window.
    strip_height: f64,
    is_stale: bool,
}

impl Panels {
    pub fn new(scale: f64, seed: u32) -> Result<Self, CanvasError> {
        let zoom = scale.floor().clamp(1.0, 2.0);
        // A thread of their own keeps the panels from queueing behind a heavy sketch.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok().map(Arc::new);
        let pane = || Pane::new(zoom, pool.clone());
        Ok(Self {
            scale,
            zoom,
            seed,
            status: Status::default(),
            side: None,
            keeps_bar: false,
            is_recording: false,
            note: None,
            unfolded: None,
            panes: [pane()?, pane()?, pane()?],
            pointer: Pointer::default(),
            canvas_size: DVec2::ZERO,
            strip_height: 0.0,
            is_stale: false,
        })
    }

    /// Returns what the side now shows.
    pub fn toggle_side(&mut self, side: Side) -> Option<Side> {
        self.side = (self.side != Some(side)).then_some(side);
        self.panes[1].scroll = 0.0;
        self.is_stale = true;
        self.side
    }

    pub fn toggle_bar(&mut self) {
        (self.keeps_bar, self.is_stale) = (!self.keeps_bar, true);
    }

    pub fn tell(&mut self, note: Note) {
        let until = Instant::now() + if note.is_problem { PROBLEM_TIME } else { NOTE_TIME };
        (self.note, self.is_stale) = (Some((note, until)), true);
    }

    /// Takes in the player's news, and returns whether the panels need drawing again.
    pub fn update(&mut self, status: Option<Status>, is_recording: bool) -> bool {
        self.is_stale |= std::mem::replace(&mut self.is_recording, is_recording) != is_recording;
        self.is_stale |= self.note.take_if(|(_, until)| *until < Instant::now()).is_some();
        if let Some(status) = status.filter(|status| *status != self.status) {
            if status.widgets.len() != self.status.widgets.len() {
                self.strip_height = 0.0;
            }
            self.is_stale |= self.shows_bar() || status.is_paused || status.widgets != self.status.widgets;
            self.status = status;
        }
        self.is_stale
    }

    fn shows_bar(&self) -> bool {
        self.keeps_bar || self.status.is_paused || self.side.is_some() || self.is_recording || self.note.is_some()
    }

    /// Fills `out` with the whole window. `room` is the most pixels that it should take.
    pub fn compose(&mut self, frame: &Frame, room: DVec2, out: &mut Pixels) -> Result<(), CanvasError> {
        let canvas_size = DVec2::new(frame.width.into(), frame.height.into());
        if std::mem::take(&mut self.is_stale) | (std::mem::replace(&mut self.canvas_size, canvas_size) != canvas_size) {
            self.draw((room / self.zoom).floor().max(DVec2::splat(LEAST_ROOM)))?;
        }
        out.set(frame);
        let panes = || self.panes.iter().filter(|pane| !pane.area.is_zero_area());
        let pixels = |units: f64| (units * self.zoom) as usize;
        let size = panes().fold(out.size, |(width, height), pane| {
            (width.max(pixels(pane.area.x1)), height.max(pixels(pane.area.y1)))
        });
        out.grow(size, BACKDROP);
        panes().for_each(|pane| out.paste(&pane.pixels, pixels(pane.area.x0), pixels(pane.area.y0)));
        Ok(())
    }

    fn draw(&mut self, room: DVec2) -> Result<(), CanvasError> {
        let canvas = (self.canvas_size / self.zoom).ceil();
        let (shows_bar, has_strip) = (self.shows_bar(), !self.status.widgets.is_empty());
        let side = if self.side.is_some() { SIDE } else { Size::ZERO };
        let lit = self.pointer.lit().cloned();
        self.panes.iter_mut().for_each(|pane| pane.hide(lit.clone()));
        let [strip_pane, side_pane, bar_pane] = &mut self.panes;

        let column = canvas.x.max(if has_strip { strip::LEAST_WIDTH } else { 0.0 }).min(room.x - side.width);
        let width = (column + side.width).max(if shows_bar { bar::LEAST_WIDTH } else { 0.0 });
        let strip = strip::Strip::lay_out(strip_pane, &self.status.widgets, column);
        self.strip_height = self.strip_height.max(strip.height.min(strip::MOST_HEIGHT));
        let note = self.note.as_ref().map(|(note, _)| note);
        let bar = bar::Bar { status: &self.status, seed: self.seed, is_recording: self.is_recording, note };
        let bar_height = if shows_bar { bar.height(bar_pane, width) } else { 0.0 };
        let bottom = (canvas.y + self.strip_height).max(side.height).min(room.y - bar_height);

        if has_strip {
            let top = canvas.y.min(bottom - self.strip_height);
            strip.draw(strip_pane, Rect::new(0.0, top, column, top + self.strip_height))?;
        }
        let area = Rect::new(width - side.width, 0.0, width, bottom);
        match self.side {
            Some(Side::Help) => help::draw(side_pane, area)?,
            Some(Side::Tweaks) => tweaks::draw(side_pane, area, &self.status.tweaks, self.unfolded.as_deref())?,
            None => {}
        }
        if shows_bar {
            bar.draw(bar_pane, Rect::new(0.0, bottom, width, bottom + bar_height))?;
        }
        Ok(())
    }
}
