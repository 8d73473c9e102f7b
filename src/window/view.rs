//! The window's thread: keeps the window and the stage in step.

use std::time::Duration;

use egui::vec2;
use glam::DVec2;

use super::sizing::{EMPTY_ROOM, Sizing, points};
use super::{Ending, Window};
use crate::diagnostic::Checked;
use crate::player::{Show, Stage, Surface};
use crate::ui::Panels;

/// How often the window looks for input and finished pictures, while something is going on and while nothing is.
const TICK: Duration = Duration::from_millis(3);
const IDLE_TICK: Duration = Duration::from_millis(16);
const IDLE_AFTER: Duration = Duration::from_millis(300);

pub struct View<'a> {
    window: &'a mut Window,
    stage: Stage,
    sizing: Sizing,
    /// Points to each of the sketch's units.
    scale: f64,
}

impl<'a> View<'a> {
    pub fn new(window: &'a mut Window, show: &Show, has_gallery: bool) -> Self {
        let shows_bars = std::env::var_os("SKETCH_TOOLBAR").is_none_or(|setting| setting != "off");
        let mut stage = Stage::new(show.clone(), Panels::new(has_gallery, shows_bars));
        let sizing = Sizing::new(&window.screen, stage.panels.extents());
        stage.follow_fullscreen(window.screen.is_fullscreen());
        let view = Self { window, stage, sizing, scale: show.launch.scale };
        view.stage.tell_room(view.sizing.first_room, &view.surface());
        view
    }

    pub fn rest(&self) {
        std::thread::sleep(if self.stage.idle_for() > IDLE_AFTER { IDLE_TICK } else { TICK });
    }

    pub fn tick(&mut self) -> Checked<Option<Ending>> {
        self.take_news();
        for input in self.window.screen.take_input()? {
            let surface = self.surface();
            self.stage.hear(input, &mut self.window.gui, &surface);
        }
        let screen = &mut self.window.screen;
        if !screen.is_open() {
            return Ok(Some(Ending::Closed));
        }
        if screen.size().is_some() {
            self.stage.take_fullscreen_request().map(|is_on| screen.set_fullscreen(is_on)).transpose()?;
        }
        self.stage.follow_fullscreen(screen.is_fullscreen());
        self.draw()?;
        Ok(self.stage.is_leaving.then_some(Ending::BackToGallery))
    }

    /// The window follows the canvas's size, unless the canvas follows the window's.
    fn take_news(&mut self) {
        let before = self.stage.picture.as_ref().map(|picture| picture.size);
        self.stage.take_news();
        let Some(picture) = &self.stage.picture else { return };
        if !picture.follows_window && before != Some(picture.size) {
            let size = (picture.size * self.scale).floor().max(DVec2::ONE).as_vec2();
            self.sizing.follow(vec2(size.x, size.y), &self.window.screen, self.stage.panels.extents());
        } else if before.is_none() {
            self.sizing.room = self.sizing.first_room;
        }
    }

    fn draw(&mut self) -> Checked<()> {
        // The sketch's first picture, if one is on its way, decides the window's size.
        if !self.stage.has_something_to_show() {
            return Ok(());
        }
        if self.window.screen.size().is_none() {
            self.open()?;
        }
        if !self.sizing.settle(&mut self.window.screen, self.stage.panels.extents()) {
            return Ok(());
        }
        let surface = self.surface();
        if !self.stage.refresh(&mut self.window.gui, &surface, self.sizing.first_room) {
            return Ok(());
        }
        if self.stage.take_canvas_change() {
            self.stage.paint_canvas(&mut self.window.gui, &surface);
        }
        self.window.present(self.stage.cursor(&self.window.gui))
    }

    fn open(&mut self) -> Checked<()> {
        if self.stage.picture.is_none() {
            self.sizing.follow(EMPTY_ROOM, &self.window.screen, self.stage.panels.extents());
        }
        // This measures the controls and the error.
        let surface = self.surface();
        self.stage.lay_out(&mut self.window.gui, &surface);
        let size = self.surface().size;
        self.window.screen.open(size)
    }

    /// The window as it is, or as it will open.
    fn surface(&self) -> Surface {
        let screen = &self.window.screen;
        Surface {
            size: screen.size().unwrap_or_else(|| self.sizing.window(screen, self.stage.panels.extents())),
            density: screen.density(),
            room: self.sizing.room,
            most: self.sizing.most(screen),
            monitor: points(screen.monitor(), screen),
        }
    }
}
