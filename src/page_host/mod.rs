//! Plays a sketch in a web page's worker. `assets/page/worker.js` is the other side.
//!
//! There is one thread, so the player and the stage take turns. The picture goes to a canvas element of its own, which
//! spares it two copies, unless a menu or a mark must be painted over it.

mod input;
mod start;

use std::time::Duration;

use egui::{Vec2, vec2};
use glam::UVec2;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::api::Cursor;
use crate::diagnostic::Diagnostic;
use crate::files::disk;
use crate::player::{PATIENCE, Player, Request, SAVE_PATIENCE, Show, Stage, Surface, still_running};
use crate::script::Control;
use crate::ui::{Gui, Keyboard};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// `place` is its left, top, width and height on the stage.
    fn show_picture(rgba: &[u8], width: u32, height: u32, place: &[f64]);
    fn hide_picture();
    /// Whole rows, from `top` down.
    fn show_panels(rgba: &[u8], width: usize, height: usize, top: usize);
    fn show_cursor(css_name: &str, wants_keys: bool);
    /// `span` is the line, the column and the length. An empty `text` takes the error away.
    fn show_error(text: &str, file: &str, span: &[usize]);
    fn show_stuck(text: &str);
    fn show_seed(seed: u32);
    fn set_fullscreen(is_on: bool);
    fn saved(name: &str, bytes: &[u8]);
    fn panicked(message: &str);
    /// Since the present call from JavaScript began.
    fn seconds_busy() -> f64;
    /// Whether an edit or a restart is waiting for that call to end.
    fn is_awaited() -> bool;
}

#[wasm_bindgen]
pub struct Page {
    show: Show,
    /// `None` until the first turn, by when the stage has a size.
    player: Option<Player>,
    last_frame: Option<u64>,
    stage: Stage,
    surface: Surface,
    gui: Gui,
    keyboard: Keyboard,
    is_fullscreen: bool,
    is_canvas_covered: bool,
    shown_error: Option<Diagnostic>,
    rgba: Vec<u8>,
}

#[wasm_bindgen]
impl Page {
    /// The stage's size is in pixels, and the screen's in points.
    pub fn resize(&mut self, width: u32, height: u32, density: f64, screen: &[f32], is_fullscreen: bool) {
        let monitor = screen.first_chunk().map_or(Vec2::ZERO, |&[width, height]| vec2(width, height));
        self.surface = Surface { size: UVec2::new(width, height).max(UVec2::ONE), density, monitor, ..self.surface };
        (self.surface.room, self.is_fullscreen) = (self.surface.points(), is_fullscreen);
    }

    pub fn edit(&mut self, name: &str, text: &str) {
        disk::put(name.as_ref(), text.as_bytes());
        self.show.link.request(Request::Reload);
    }

    pub fn restart(&mut self) {
        self.show.link.request(Request::Restart);
    }

    /// Runs a frame if one is due, and shows whatever has changed.
    pub fn turn(&mut self) {
        self.stage.follow_fullscreen(self.is_fullscreen);
        let first_room = self.stage.panels.extents().room_in(self.surface.points());
        let player = self.player.get_or_insert_with(|| {
            self.stage.tell_room(first_room, &self.surface);
            Player::start(self.show.clone())
        });
        player.last_frame = self.last_frame;
        _ = player.take_turn(self.show.link.take());
        self.stage.take_news();
        self.stage.take_fullscreen_request().into_iter().for_each(set_fullscreen);
        // A panel that has just opened is measured by its first layout.
        _ = (0..3).any(|_| self.stage.refresh(&mut self.gui, &self.surface, first_room));
        self.present_canvas();
        self.present_panels();
        self.present_error();
        show_cursor(css_name(self.stage.cursor(&self.gui)), self.gui.ctx.egui_wants_keyboard_input());
        show_seed(self.stage.panels.status.seed);
    }
}

impl Page {
    fn present_canvas(&mut self) {
        let has_changed = self.stage.take_canvas_change();
        let (Some(picture), Some(fit)) = (&self.stage.picture, self.stage.fit) else { return };
        let is_covered = self.gui.covers(fit.area(self.surface.density as f32));
        if std::mem::replace(&mut self.is_canvas_covered, is_covered) == is_covered && !has_changed {
            return;
        }
        if is_covered {
            self.stage.paint_canvas(&mut self.gui, &self.surface);
            return hide_picture();
        }
        self.gui.set_canvas(None);
        let frame = picture.frame.wait();
        frame.write_rgba(&mut self.rgba);
        show_picture(&self.rgba, frame.width, frame.height, &[fit.corner.x, fit.corner.y, fit.size.x, fit.size.y]);
    }

    fn present_panels(&mut self) {
        let Some(rows) = self.gui.paint() else { return };
        let [width, height] = self.gui.size();
        let pixels = self.gui.pixels()[rows.start * width..rows.end * width].iter();
        self.rgba.resize(4 * pixels.len(), 0);
        for (levels, pixel) in self.rgba.as_chunks_mut().0.iter_mut().zip(pixels) {
            *levels = (0xff00_0000 | pixel << 16 | pixel & 0xff00 | pixel >> 16).to_le_bytes();
        }
        show_panels(&self.rgba, width, height, rows.start);
    }

    fn present_error(&mut self) {
        if self.shown_error == self.stage.panels.notice {
            return;
        }
        self.shown_error.clone_from(&self.stage.panels.notice);
        let Some(error) = &self.shown_error else { return show_error("", "", &[]) };
        let text = [&error.message].into_iter().chain(&error.hint).cloned().collect::<Vec<_>>().join(" ");
        match &error.place {
            Some(place) => show_error(&text, &place.file, &[place.line, place.column, place.length]),
            None => show_error(&text, "", &[]),
        }
    }
}

/// Does for a long frame what the window's own thread does on the desktop.
fn pulse(control: &Control) {
    let busy_for = Duration::try_from_secs_f64(seconds_busy()).unwrap_or_default();
    if busy_for > SAVE_PATIENCE {
        control.ask_for_place();
        if is_awaited() {
            control.interrupt();
        } else if busy_for > PATIENCE {
            show_stuck(&still_running(control).message);
        }
    }
}

fn css_name(cursor: Cursor) -> &'static str {
    match cursor {
        Cursor::Hidden => "none",
        Cursor::Arrow => "default",
        Cursor::Cross => "crosshair",
        Cursor::Hand => "pointer",
        Cursor::Move => "move",
        Cursor::Text => "text",
    }
}
