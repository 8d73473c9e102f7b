//! `sketch run`: a window, and a sketch that follows its files.
//!
//! The threads share a `Link`. The main one has the window, so it stays alive whatever the sketch does.
//! The `player` runs the sketch, and `watch` notices saves.

mod capture;
mod keyboard;
mod keys;
mod link;
mod mouse;
mod overlay;
mod pacer;
mod panels;
mod player;
mod screen;
mod watch;
#[cfg(target_os = "linux")]
mod x11;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use crate::api::Cursor;
use crate::canvas::{CanvasError, PendingFrame};
use crate::diagnostic::{Checked, Diagnostic, Severity};
use crate::runtime::{Assets, Launch, report};
use crate::script::{Control, with_deep_stack};
use capture::Capture;
use keyboard::Action;
use keys::Shortcut;
use link::{Link, Note, Order, Request};
use panels::{PanelAction, Panels, Side};
use screen::Screen;
#[cfg(target_os = "linux")]
pub(crate) use x11::bypass_input_method;

/// How often the window looks for input and finished pictures.
const TICK: Duration = Duration::from_millis(3);
/// How long a frame may run before the window says where it is.
const PATIENCE: Duration = Duration::from_secs(2);
/// How long a frame may run before a save interrupts it.
const SAVE_PATIENCE: Duration = Duration::from_millis(700);

/// Runs the sketch until its window is closed or `must_stop` says so. Call this on the main thread.
pub fn run(launch: &Launch, title: &str, must_stop: impl Fn() -> bool) -> Checked<()> {
    let mut screen = Screen::new(title)?;
    let panels = Panels::new(launch.scale, launch.seed).map_err(undrawable)?;
    let capture = Arc::new(Capture::new(&launch.origin));
    let link = Arc::new(Link::new(launch.control.clone()));
    watch::spawn(launch.origin.clone(), link.clone());
    let assets = Arc::new(Assets::default());
    watch::spawn_for_assets(assets.clone(), link.clone());
    let player = std::thread::spawn({
        let (launch, link) = (Launch { assets: Some(assets), ..launch.clone() }, link.clone());
        let capture = capture.clone();
        move || with_deep_stack(|| player::play(&launch, &link, &capture))
    });
    let mut view = View { unfinished: VecDeque::new(), picture: None, cursor: Cursor::Arrow, notice: None, panels };
    let mut result = Ok(());
    while result.is_ok() && screen.is_open() && !player.is_finished() && !must_stop() {
        result = view.tick(&mut screen, &link, &capture, launch);
        std::thread::sleep(TICK);
    }
    // The player is not waited for, since it may be deep in a built-in.
    link.close();
    capture.finish_gif().into_iter().for_each(|ending| link.tell(ending));
    result?;
    if screen.is_open() && !must_stop() {
        Err(Diagnostic::error("The sketch stopped unexpectedly.").into())
    } else {
        Ok(())
    }
}

/// What the window should show.
struct View {
    unfinished: VecDeque<PendingFrame>,
    /// The latest that is ready.
    picture: Option<PendingFrame>,
    cursor: Cursor,
    notice: Option<Diagnostic>,
    panels: Panels,
}

impl View {
    fn tick(&mut self, screen: &mut Screen, link: &Link, capture: &Capture, launch: &Launch) -> Checked<()> {
        if self.update(link, &launch.control) {
            self.show_on(screen, launch.scale)?;
        }
        for action in screen.poll(self.panels.cursor().unwrap_or(self.cursor))? {
            let wish = match action {
                Action::Event(event) => self.panels.route(event),
                Action::Shortcut(command) => Some(PanelAction::Shortcut(command)),
            };
            match wish {
                Some(PanelAction::Order(order)) => link.send(order),
                Some(PanelAction::Shortcut(command)) => self.obey(command, link, capture),
                None => {}
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Shortcut, link: &Link, capture: &Capture) {
        match command {
            Shortcut::Help | Shortcut::Tweaks => {
                let side = self.panels.toggle_side(if command == Shortcut::Help { Side::Help } else { Side::Tweaks });
                link.send(Order::ListTweaks(side == Some(Side::Tweaks)));
            }
            Shortcut::Status => self.panels.toggle_bar(),
            Shortcut::Pause => link.send(Order::TogglePause),
            Shortcut::StepBack => link.send(Order::StepBack),
            Shortcut::StepForward => link.send(Order::StepForward),
            Shortcut::WriteTweaks => link.send(Order::WriteTweaks),
            Shortcut::Restart => link.request(Request::Restart),
            Shortcut::Screenshot => {
                self.picture.iter().for_each(|picture| link.tell(capture.screenshot(&picture.wait())))
            }
            Shortcut::Gif => {
                let Some(picture) = self.picture.clone() else { return };
                let ending = capture.finish_gif().or_else(|| capture.start_gif(picture).err());
                link.is_recording.store(ending.is_none(), Ordering::Relaxed);
                link.tell(ending.unwrap_or_else(|| Note::news("Recording a GIF. F9 stops.".to_owned())));
            }
        }
    }

    /// Returns whether anything changed.
    fn update(&mut self, link: &Link, control: &Control) -> bool {
        let news = link.news();
        self.unfinished.extend(news.picture);
        self.cursor = news.cursor;
        news.note.into_iter().for_each(|note| self.panels.tell(note));
        let mut changed = self.panels.update(news.status, link.is_recording.load(Ordering::Relaxed));
        while let Some(picture) = self.unfinished.pop_front_if(|picture| picture.is_ready()) {
            (self.picture, changed) = (Some(picture), true);
        }
        let is_stuck = news.busy_for > PATIENCE;
        let was_stuck = self.notice.as_ref().is_some_and(|notice| notice.severity == Severity::Warning);
        if news.busy_for > PATIENCE - 20 * TICK && !was_stuck {
            control.ask_for_place();
        }
        if news.busy_for > SAVE_PATIENCE {
            link.interrupt_for_request();
        }
        let notice = match (is_stuck, was_stuck) {
            (true, true) => return changed,
            (true, false) => Some(still_running(control)).inspect(|notice| report(notice)),
            (false, _) => news.error,
        };
        changed | (std::mem::replace(&mut self.notice, notice) != self.notice)
    }

    fn show_on(&mut self, screen: &mut Screen, scale: f64) -> Checked<()> {
        let frame = match (&self.notice, self.picture.as_ref().map(PendingFrame::wait)) {
            (None, None) => return Ok(()),
            (None, Some(frame)) => frame,
            // The sketch's first picture, which is on its way, decides the window's size.
            (Some(_), None) if !self.unfinished.is_empty() => return Ok(()),
            (Some(notice), frame) => overlay::draw(frame.as_ref(), scale, notice).map_err(undrawable)?,
        };
        self.panels.compose(&frame, screen.room(), &mut screen.pixels).map_err(undrawable)?;
        screen.show()
    }
}

fn undrawable(error: CanvasError) -> Diagnostic {
    Diagnostic::error(error.to_string())
}

fn still_running(control: &Control) -> Diagnostic {
    let place = control.place().map(|place| format!(" at {place}")).unwrap_or_default();
    let mut notice = Diagnostic::error(format!("The sketch is still running{place}."));
    notice.severity = Severity::Warning;
    notice.hint = Some("If that loop never ends, mend it and save.".to_owned());
    notice
}
