//! Shows the player's pictures among the panels, and passes on what the user does.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use egui::{Vec2, vec2};
use glam::{DVec2, UVec2};
use web_time::Instant;

use super::Show;
use super::capture::Capture;
use super::link::{Link, Order, Picture, Request};
use crate::api::Cursor;
use crate::canvas::Display;
use crate::diagnostic::{Diagnostic, Severity};
use crate::runtime::{Event, Launch, report};
use crate::script::Control;
use crate::ui::{Fit, Gui, PanelAction, Panels, Router, Shortcut, UserInput};

/// The panels are laid out no more often than this, unless the canvas changes.
const PANEL_PERIOD: Duration = Duration::from_millis(15);
/// How long a frame may run before the user is told where it is.
pub const PATIENCE: Duration = Duration::from_secs(2);
/// How long the sketch is given to say where that is.
const ANSWER_TIME: Duration = Duration::from_millis(100);
/// How long a frame may run before a save interrupts it.
pub const SAVE_PATIENCE: Duration = Duration::from_millis(700);

/// What the stage is drawn on.
#[derive(Clone, Copy)]
pub struct Surface {
    /// In pixels.
    pub size: UVec2,
    pub density: f64,
    /// In points: the room that the canvas would like, the most that it should take, and the monitor.
    pub room: Vec2,
    pub most: Vec2,
    pub monitor: Vec2,
}

impl Surface {
    pub fn points(&self) -> Vec2 {
        vec2(self.size.x as f32, self.size.y as f32) / self.density as f32
    }

    fn sides(&self) -> [usize; 2] {
        self.size.to_array().map(|side| side as usize)
    }
}

pub struct Stage {
    pub panels: Panels,
    /// The latest that is ready.
    pub picture: Option<Picture>,
    pub fit: Option<Fit>,
    /// Whether the user has asked for the gallery.
    pub is_leaving: bool,
    launch: Launch,
    link: Arc<Link>,
    capture: Arc<Capture>,
    router: Router,
    unfinished: VecDeque<Picture>,
    /// Whether there is news that the panels, or the canvas, do not show yet.
    are_panels_stale: bool,
    is_canvas_stale: bool,
    laid_out_at: Instant,
    /// Whether the toolbar comes back when the stage stops filling the screen.
    had_toolbar: bool,
    fullscreen_request: Option<bool>,
}

impl Stage {
    pub fn new(Show { launch, link, capture }: Show, mut panels: Panels) -> Self {
        panels.status.seed = launch.seed;
        Self {
            had_toolbar: panels.shows_toolbar(),
            panels,
            picture: None,
            fit: None,
            is_leaving: false,
            launch,
            link,
            capture,
            router: Router::default(),
            unfinished: VecDeque::new(),
            are_panels_stale: false,
            is_canvas_stale: false,
            laid_out_at: Instant::now(),
            fullscreen_request: None,
        }
    }

    /// How long nothing has changed or been on its way.
    pub fn idle_for(&self) -> Duration {
        if self.unfinished.is_empty() { self.laid_out_at.elapsed() } else { Duration::ZERO }
    }

    /// Whether there is a picture, or an error and no picture on its way.
    pub fn has_something_to_show(&self) -> bool {
        self.picture.is_some() || self.panels.notice.is_some() && self.unfinished.is_empty()
    }

    pub fn hear(&mut self, input: UserInput, gui: &mut Gui, surface: &Surface) {
        let is_click = matches!(input, UserInput::Mouse(Event::MousePressed(_) | Event::MouseReleased(_)));
        let is_urgent = is_click || matches!(input, UserInput::KeyDown { .. } | UserInput::Text(_));
        // A drag reaches its end before it is let go, however quick it is.
        if is_click && gui.has_input() {
            self.lay_out(gui, surface);
        }
        if let Some(action) = self.router.route(input, gui, self.fit, &self.panels) {
            self.act(action);
        }
        // Where the next input goes depends on which field has the keys after this one.
        if is_urgent && gui.has_input() {
            self.lay_out(gui, surface);
        }
    }

    pub fn take_news(&mut self) {
        let (news, panels) = (self.link.news(), &mut self.panels);
        let mut has_changed = panels.drop_old_note() || news.note.is_some() || !news.lines.is_empty();
        panels.log(news.lines);
        news.note.into_iter().for_each(|note| panels.tell(note));
        has_changed |= news.status.is_some_and(|status| panels.set_status(status));
        has_changed |= news.inspection.is_some_and(|inspection| update(&mut panels.inspection, inspection));
        has_changed |= update(&mut panels.is_recording, self.link.is_recording.load(Ordering::Relaxed));

        let was_stuck = panels.notice.as_ref().is_some_and(|notice| notice.severity == Severity::Warning);
        if news.busy_for > PATIENCE - ANSWER_TIME && !was_stuck {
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
            (self.picture, self.is_canvas_stale) = (Some(picture), true);
        }
    }

    fn act(&mut self, action: PanelAction) {
        match action {
            PanelAction::Shortcut(shortcut) => self.obey(shortcut),
            PanelAction::Deliver(event) => {
                if self.panels.is_fullscreen && matches!(&event, Event::KeyPressed(key) if key.name == "Escape") {
                    self.fullscreen_request = Some(false);
                }
                self.link.send(Order::Deliver(event));
            }
            PanelAction::Seek(frame) => self.link.send(Order::Seek(frame)),
            PanelAction::Change(change) => self.link.send(Order::Change(change)),
            PanelAction::Inspect(query) => self.link.send(Order::Inspect(query)),
        }
    }

    fn obey(&mut self, shortcut: Shortcut) {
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
            Shortcut::FullScreen => self.fullscreen_request = Some(!self.panels.is_fullscreen),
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
    }

    /// Whether the user or the sketch has asked to fill the screen, or to stop.
    pub fn take_fullscreen_request(&mut self) -> Option<bool> {
        self.fullscreen_request.take().or_else(|| self.launch.window.as_ref()?.take_fullscreen_request())
    }

    /// The bars give way while the stage fills the screen.
    pub fn follow_fullscreen(&mut self, is_fullscreen: bool) {
        if update(&mut self.panels.is_fullscreen, is_fullscreen) {
            if is_fullscreen {
                self.had_toolbar = self.panels.shows_toolbar();
            }
            self.panels.show_bars(self.had_toolbar && !is_fullscreen);
            self.are_panels_stale = true;
        }
    }

    /// Lays the panels out if they are stale. Returns false if that changed their sizes, so that it must be done again.
    /// Until there is a picture, the sketch is told that it has `first_room`.
    pub fn refresh(&mut self, gui: &mut Gui, surface: &Surface, first_room: Vec2) -> bool {
        let is_stale = self.are_panels_stale || gui.is_stale(surface.sides(), surface.density as f32);
        if self.is_canvas_stale || is_stale && self.laid_out_at.elapsed() > PANEL_PERIOD {
            let extents = self.panels.extents();
            self.lay_out(gui, surface);
            if self.panels.extents() != extents {
                self.are_panels_stale = true;
                return false;
            }
            let room = extents.lay_out(surface.points(), surface.room).room.size();
            self.tell_room(if self.picture.is_some() { room } else { first_room }, surface);
        }
        true
    }

    /// Whether the picture or its place has changed since this was last asked.
    pub fn take_canvas_change(&mut self) -> bool {
        std::mem::take(&mut self.is_canvas_stale)
    }

    /// Puts the picture under the panels.
    pub fn paint_canvas(&self, gui: &mut Gui, surface: &Surface) {
        if let (Some(picture), Some(fit)) = (&self.picture, self.fit) {
            gui.set_canvas(Some((&picture.frame.wait(), fit.area(surface.density as f32))));
        }
    }

    pub fn cursor(&self, gui: &Gui) -> Cursor {
        self.picture.as_ref().filter(|_| self.router.is_on_canvas(gui, self.fit)).map_or(gui.cursor, |it| it.cursor)
    }

    /// Places the canvas, and runs the panels.
    pub fn lay_out(&mut self, gui: &mut Gui, surface: &Surface) {
        let (layout, density) = (self.panels.extents().lay_out(surface.points(), surface.room), surface.density as f32);
        let fit = self.picture.as_ref().map(|picture| {
            let most = if picture.follows_window { Vec2::INFINITY } else { surface.most };
            Fit::new(picture.size, layout.room, most, density)
        });
        if update(&mut self.fit, fit) {
            self.is_canvas_stale = true;
            fit.into_iter().for_each(|fit| self.link.send(Order::FitInto(fit.bounds)));
        }
        let mut actions = Vec::new();
        gui.run(surface.sides(), density, |ui| self.panels.show(ui, &layout, fit, &mut actions));
        (self.are_panels_stale, self.laid_out_at) = (false, Instant::now());
        actions.into_iter().for_each(|action| self.act(action));
    }

    /// Tells the sketch what `windowWidth` and the like now are. `room` is in points.
    pub fn tell_room(&self, room: Vec2, surface: &Surface) {
        let units =
            |size: Vec2| (DVec2::new(size.x.into(), size.y.into()) / self.launch.scale + 1e-3).floor().max(DVec2::ONE);
        let display = Display {
            window: units(room),
            screen: units(surface.monitor),
            density: surface.density,
            is_fullscreen: self.panels.is_fullscreen,
        };
        self.launch.window.iter().for_each(|live| live.set_display(display));
    }
}

/// Returns whether the value is a new one.
fn update<T: PartialEq>(slot: &mut T, value: T) -> bool {
    std::mem::replace(slot, value) != *slot
}

pub fn still_running(control: &Control) -> Diagnostic {
    let place = control.place().map(|place| format!(" at {place}")).unwrap_or_default();
    let mut notice = Diagnostic::error(format!("The sketch is still running{place}."));
    notice.severity = Severity::Warning;
    notice.hint = Some("If that loop never ends, mend it and save.".to_owned());
    notice
}
