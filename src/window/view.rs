//! The window's thread: shows the player's pictures among the panels, and passes on what the user does.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use egui::{Vec2, vec2};
use glam::{DVec2, UVec2};

use super::capture::Capture;
use super::link::{Link, Order, Picture, Request};
use super::sizing::{EMPTY_ROOM, Sizing, points};
use super::{Ending, Window};
use crate::api::Cursor;
use crate::canvas::Display;
use crate::diagnostic::{Checked, Diagnostic, Severity};
use crate::runtime::{Event, Launch, report};
use crate::script::Control;
use crate::ui::{Fit, PanelAction, Panels, Router, Shortcut, UserInput};

/// How often the window looks for input and finished pictures, while something is going on and while nothing is.
const TICK: Duration = Duration::from_millis(3);
const IDLE_TICK: Duration = Duration::from_millis(16);
const IDLE_AFTER: Duration = Duration::from_millis(300);
/// The panels are laid out no more often than this, unless the canvas changes.
const PANEL_PERIOD: Duration = Duration::from_millis(15);
/// How long a frame may run before the window says where it is.
const PATIENCE: Duration = Duration::from_secs(2);
/// How long a frame may run before a save interrupts it.
const SAVE_PATIENCE: Duration = Duration::from_millis(700);

pub struct View<'a> {
    window: &'a mut Window,
    launch: &'a Launch,
    link: &'a Link,
    capture: &'a Capture,
    panels: Panels,
    router: Router,
    sizing: Sizing,
    unfinished: VecDeque<Picture>,
    /// The latest that is ready.
    picture: Option<Picture>,
    fit: Option<Fit>,
    cursor: Cursor,
    /// Whether there is news that the panels, or the canvas, do not show yet.
    are_panels_stale: bool,
    is_canvas_stale: bool,
    laid_out_at: Instant,
    /// Whether the toolbar comes back when the window stops filling the screen.
    had_toolbar: bool,
    is_leaving: bool,
}

impl<'a> View<'a> {
    pub fn new(
        window: &'a mut Window,
        launch: &'a Launch,
        link: &'a Link,
        capture: &'a Capture,
        has_gallery: bool,
    ) -> Self {
        let had_toolbar = std::env::var_os("SKETCH_TOOLBAR").is_none_or(|setting| setting != "off");
        let mut panels = Panels::new(has_gallery, had_toolbar);
        panels.status.seed = launch.seed;
        let view = Self {
            sizing: Sizing::new(&window.screen, panels.extents()),
            window,
            launch,
            link,
            capture,
            panels,
            router: Router::default(),
            unfinished: VecDeque::new(),
            picture: None,
            fit: None,
            cursor: Cursor::Arrow,
            are_panels_stale: false,
            is_canvas_stale: false,
            laid_out_at: Instant::now(),
            had_toolbar,
            is_leaving: false,
        };
        view.tell_room(view.sizing.first_room);
        view
    }

    pub fn rest(&self) {
        let is_idle = self.laid_out_at.elapsed() > IDLE_AFTER && self.unfinished.is_empty();
        std::thread::sleep(if is_idle { IDLE_TICK } else { TICK });
    }

    pub fn tick(&mut self) -> Checked<Option<Ending>> {
        self.take_news();
        for input in self.window.screen.take_input()? {
            let is_click = matches!(input, UserInput::Mouse(Event::MousePressed(_) | Event::MouseReleased(_)));
            let is_urgent = is_click || matches!(input, UserInput::KeyDown { .. } | UserInput::Text(_));
            // A drag reaches its end before it is let go, however quick it is.
            if is_click && self.window.gui.has_input() {
                self.lay_out()?;
            }
            if let Some(action) = self.router.route(input, &mut self.window.gui, self.fit, &self.panels) {
                self.act(action)?;
            }
            // Where the next input goes depends on which field has the keys after this one.
            if is_urgent && self.window.gui.has_input() {
                self.lay_out()?;
            }
        }
        if !self.window.screen.is_open() {
            return Ok(Some(Ending::Closed));
        }
        self.follow_fullscreen()?;
        self.draw()?;
        Ok(self.is_leaving.then_some(Ending::BackToGallery))
    }

    fn take_news(&mut self) {
        let (news, panels) = (self.link.news(), &mut self.panels);
        let mut has_changed = panels.drop_old_note() || news.note.is_some() || !news.lines.is_empty();
        panels.log(news.lines);
        news.note.into_iter().for_each(|note| panels.tell(note));
        has_changed |= news.status.is_some_and(|status| panels.set_status(status));
        has_changed |= news.inspection.is_some_and(|inspection| update(&mut panels.inspection, inspection));
        has_changed |= update(&mut panels.is_recording, self.link.is_recording.load(Ordering::Relaxed));

        let was_stuck = panels.notice.as_ref().is_some_and(|notice| notice.severity == Severity::Warning);
        if news.busy_for > PATIENCE - 6 * IDLE_TICK && !was_stuck {
            self.launch.control.ask_for_place();
        }
        if news.busy_for > SAVE_PATIENCE {
            self.link.interrupt_for_request();
        }
        if news.busy_for <= PATIENCE {
            has_changed |= update(&mut panels.notice, news.error);
        } else if !was_stuck {
            has_changed = true;
            report(panels.notice.insert(still_running(&self.launch.control)));
        }
        self.are_panels_stale |= has_changed;
        self.unfinished.extend(news.picture);
        while let Some(picture) = self.unfinished.pop_front_if(|picture| picture.frame.is_ready()) {
            self.adopt(picture);
        }
    }

    fn adopt(&mut self, picture: Picture) {
        if !picture.follows_window && self.picture.as_ref().is_none_or(|before| before.size != picture.size) {
            let size = (picture.size * self.launch.scale).floor().max(DVec2::ONE).as_vec2();
            self.sizing.follow(vec2(size.x, size.y), &self.window.screen, self.panels.extents());
        } else if self.picture.is_none() {
            self.sizing.room = self.sizing.first_room;
        }
        (self.cursor, self.picture, self.is_canvas_stale) = (picture.cursor, Some(picture), true);
    }

    fn act(&mut self, action: PanelAction) -> Checked<()> {
        match action {
            PanelAction::Shortcut(shortcut) => self.obey(shortcut)?,
            PanelAction::Deliver(event) => {
                if self.panels.is_fullscreen && matches!(&event, Event::KeyPressed(key) if key.name == "Escape") {
                    self.window.screen.set_fullscreen(false)?;
                }
                self.link.send(Order::Deliver(event));
            }
            PanelAction::Seek(frame) => self.link.send(Order::Seek(frame)),
            PanelAction::Change(change) => self.link.send(Order::Change(change)),
            PanelAction::Inspect(query) => self.link.send(Order::Inspect(query)),
        }
        Ok(())
    }

    fn obey(&mut self, shortcut: Shortcut) -> Checked<()> {
        self.are_panels_stale = true;
        match shortcut {
            Shortcut::Help
            | Shortcut::Inspector
            | Shortcut::Console
            | Shortcut::Graphs
            | Shortcut::Status
            | Shortcut::Toolbar => self.panels.toggle(shortcut),
            Shortcut::Pause => self.link.send(Order::TogglePause),
            Shortcut::StepBack => self.link.send(Order::StepBack),
            Shortcut::StepForward => self.link.send(Order::StepForward),
            Shortcut::WriteTweaks => self.link.send(Order::WriteTweaks),
            Shortcut::Restart => self.link.request(Request::Restart),
            Shortcut::NewSeed => self.link.request(Request::NewSeed),
            Shortcut::PreviousSeed => self.link.step_seed(-1),
            Shortcut::NextSeed => self.link.step_seed(1),
            Shortcut::FullScreen => self.window.screen.set_fullscreen(!self.panels.is_fullscreen)?,
            Shortcut::Gallery => self.is_leaving = self.panels.has_gallery(),
            // A picture that has the right size is saved at once, even if the sketch is stuck.
            Shortcut::Screenshot => {
                match self.picture.as_ref().filter(|picture| picture.has_scale(self.launch.scale)) {
                    Some(picture) => {
                        self.link.tell(self.capture.screenshot(&picture.frame.wait(), self.panels.status.seed))
                    }
                    None => self.link.send(Order::Screenshot),
                }
            }
            Shortcut::Gif => match self.capture.finish_gif() {
                Some(ending) => self.link.end_recording(ending),
                None => self.link.send(Order::ToggleGif),
            },
        }
        Ok(())
    }

    /// The bars give way while the window fills the screen.
    fn follow_fullscreen(&mut self) -> Checked<()> {
        let screen = &mut self.window.screen;
        if let Some(live) = self.launch.window.as_ref().filter(|_| screen.size().is_some()) {
            live.take_fullscreen_request().map(|is_on| screen.set_fullscreen(is_on)).transpose()?;
        }
        if update(&mut self.panels.is_fullscreen, screen.is_fullscreen()) {
            if self.panels.is_fullscreen {
                self.had_toolbar = self.panels.shows_toolbar();
            }
            self.panels.show_bars(self.had_toolbar && !self.panels.is_fullscreen);
            self.are_panels_stale = true;
        }
        Ok(())
    }

    fn draw(&mut self) -> Checked<()> {
        // The sketch's first picture, if one is on its way, decides the window's size.
        if self.picture.is_none() && (self.panels.notice.is_none() || !self.unfinished.is_empty()) {
            return Ok(());
        }
        if self.window.screen.size().is_none() {
            self.open()?;
        }
        if !self.sizing.settle(&mut self.window.screen, self.panels.extents()) {
            return Ok(());
        }
        let is_stale = self.are_panels_stale || self.window.gui.is_stale(sides(self.size()), self.density());
        if self.is_canvas_stale || is_stale && self.laid_out_at.elapsed() > PANEL_PERIOD {
            let extents = self.panels.extents();
            self.lay_out()?;
            if self.panels.extents() != extents {
                self.are_panels_stale = true;
                return Ok(());
            }
            let room = extents.lay_out(points(self.size(), &self.window.screen), self.sizing.room).room.size();
            self.tell_room(if self.picture.is_some() { room } else { self.sizing.first_room });
        }
        if std::mem::take(&mut self.is_canvas_stale)
            && let (Some(picture), Some(fit)) = (&self.picture, self.fit)
        {
            let area = fit.area(self.density());
            self.window.gui.set_canvas(Some((&picture.frame.wait(), area)));
        }
        self.window.present(self.router.is_on_canvas(&self.window.gui, self.fit).then_some(self.cursor))
    }

    fn open(&mut self) -> Checked<()> {
        if self.picture.is_none() {
            self.sizing.follow(EMPTY_ROOM, &self.window.screen, self.panels.extents());
        }
        // This measures the controls and the error.
        self.lay_out()?;
        let size = self.size();
        self.window.screen.open(size)
    }

    /// The window's, or what it will open at.
    fn size(&self) -> UVec2 {
        let screen = &self.window.screen;
        screen.size().unwrap_or_else(|| self.sizing.window(screen, self.panels.extents()))
    }

    fn density(&self) -> f32 {
        self.window.screen.density() as f32
    }

    /// Places the canvas, and runs the panels.
    fn lay_out(&mut self) -> Checked<()> {
        let (size, density, screen) = (self.size(), self.density(), &self.window.screen);
        let layout = self.panels.extents().lay_out(points(size, screen), self.sizing.room);
        let fit = self.picture.as_ref().map(|picture| {
            let most = if picture.follows_window { Vec2::INFINITY } else { self.sizing.most(screen) };
            Fit::new(picture.size, layout.room, most, density)
        });
        if update(&mut self.fit, fit) {
            self.is_canvas_stale = true;
            fit.into_iter().for_each(|fit| self.link.send(Order::FitInto(fit.bounds)));
        }
        let mut actions = Vec::new();
        self.window.gui.run(sides(size), density, |ui| self.panels.show(ui, &layout, fit, &mut actions));
        (self.are_panels_stale, self.laid_out_at) = (false, Instant::now());
        actions.into_iter().try_for_each(|action| self.act(action))
    }

    /// Tells the sketch what `windowWidth` and the like now are. `room` is in points.
    fn tell_room(&self, room: Vec2) {
        let screen = &self.window.screen;
        let units =
            |size: Vec2| (DVec2::new(size.x.into(), size.y.into()) / self.launch.scale + 1e-3).floor().max(DVec2::ONE);
        let display = Display {
            window: units(room),
            screen: units(points(screen.monitor(), screen)),
            density: screen.density(),
            is_fullscreen: screen.is_fullscreen(),
        };
        self.launch.window.iter().for_each(|live| live.set_display(display));
    }
}

fn sides(size: UVec2) -> [usize; 2] {
    size.to_array().map(|side| side as usize)
}

/// Returns whether the value is a new one.
fn update<T: PartialEq>(slot: &mut T, value: T) -> bool {
    std::mem::replace(slot, value) != *slot
}

fn still_running(control: &Control) -> Diagnostic {
    let place = control.place().map(|place| format!(" at {place}")).unwrap_or_default();
    let mut notice = Diagnostic::error(format!("The sketch is still running{place}."));
    notice.severity = Severity::Warning;
    notice.hint = Some("If that loop never ends, mend it and save.".to_owned());
    notice
}
