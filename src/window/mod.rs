//! `sketch run`: a window, and a sketch that follows its files.
//!
//! The threads share a `Link`. The main one has the window, so it stays alive whatever the sketch does.
//! The `player` runs the sketch, and `watch` notices saves.

mod keyboard;
mod link;
mod mouse;
mod overlay;
mod pacer;
mod player;
mod screen;
mod watch;
#[cfg(target_os = "linux")]
mod x11;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::api::Cursor;
use crate::canvas::{Frame, PendingFrame};
use crate::runtime::{Assets, Launch, report};
use crate::script::{Checked, Control, Diagnostic, Severity, with_deep_stack};
use link::Link;
use screen::Screen;

/// How often the window looks for input and finished pictures.
const TICK: Duration = Duration::from_millis(3);
/// How long a frame may run before the window says where it is, and a save may interrupt it.
const PATIENCE: Duration = Duration::from_secs(2);

/// Runs the sketch until its window is closed. Call this on the main thread.
pub fn run(launch: &Launch, title: &str) -> Checked<()> {
    let mut screen = Screen::new(title, launch.scale)?;
    let link = Arc::new(Link::new(launch.control.clone()));
    watch::spawn(launch.origin.clone(), link.clone());
    let assets = Arc::new(Assets::default());
    watch::spawn_for_assets(assets.clone(), link.clone());
    let player = std::thread::spawn({
        let (launch, link) = (Launch { assets: Some(assets), ..launch.clone() }, link.clone());
        move || with_deep_stack(|| player::play(&launch, &link))
    });
    let mut view = View::default();
    while screen.is_open() && !player.is_finished() {
        if view.update(&link, &launch.control) {
            view.show_on(&mut screen, launch.scale)?;
        }
        screen.poll(&link, view.cursor)?;
        std::thread::sleep(TICK);
    }
    // The player is not waited for, since it may be deep in a built-in.
    link.close();
    if screen.is_open() { Err(Diagnostic::error("The sketch stopped unexpectedly.").into()) } else { Ok(()) }
}

/// What the window should show.
#[derive(Default)]
struct View {
    unfinished: VecDeque<PendingFrame>,
    frame: Option<Frame>,
    cursor: Cursor,
    notice: Option<Diagnostic>,
}

impl View {
    /// Returns whether anything changed.
    fn update(&mut self, link: &Link, control: &Control) -> bool {
        let news = link.news();
        self.unfinished.extend(news.picture);
        self.cursor = news.cursor;
        let mut changed = false;
        while let Some(picture) = self.unfinished.pop_front_if(|picture| picture.is_ready()) {
            (self.frame, changed) = (Some(picture.wait()), true);
        }
        let is_stuck = news.busy_for > PATIENCE;
        let was_stuck = self.notice.as_ref().is_some_and(|notice| notice.severity == Severity::Warning);
        if news.busy_for > PATIENCE - 20 * TICK && !was_stuck {
            control.ask_for_place();
        }
        if is_stuck {
            link.interrupt_for_request();
        }
        let notice = match (is_stuck, was_stuck) {
            (true, true) => return changed,
            (true, false) => Some(still_running(control)).inspect(|notice| report(notice)),
            (false, _) => news.error,
        };
        changed | (std::mem::replace(&mut self.notice, notice) != self.notice)
    }

    fn show_on(&self, screen: &mut Screen, scale: f64) -> Checked<()> {
        match (&self.notice, &self.frame) {
            (None, None) => Ok(()),
            (None, Some(frame)) => screen.show(frame),
            // The sketch's first picture, which is on its way, decides the window's size.
            (Some(_), None) if !self.unfinished.is_empty() => Ok(()),
            (Some(notice), frame) => {
                let covered = overlay::draw(frame.as_ref(), scale, notice);
                screen.show(&covered.map_err(|error| Diagnostic::error(error.to_string()))?)
            }
        }
    }
}

fn still_running(control: &Control) -> Diagnostic {
    let place = control.place().map(|place| format!(" at {place}")).unwrap_or_default();
    let mut notice = Diagnostic::error(format!("The sketch is still running{place}."));
    notice.severity = Severity::Warning;
    notice.hint = Some("If that loop never ends, mend it and save.".to_owned());
    notice
}
