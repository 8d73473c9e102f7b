//! `sketch run`: a window, and a sketch that follows its files.
//!
//! The threads share a `Link`. The main one has the window and its `view`, so it stays alive whatever the sketch
//! does. The `player` runs the sketch, and `watch` notices saves.

mod capture;
mod gallery;
mod keyboard;
mod link;
mod mouse;
mod pacer;
mod player;
pub mod screen;
mod sizing;
mod view;
mod watch;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;

use egui::CursorIcon;
use glam::UVec2;

use crate::api::Cursor;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::{Assets, Launch};
use crate::script::with_deep_stack;
use crate::ui::{Gui, LineKind};
use capture::Capture;
use link::Link;
use screen::Screen;
use view::View;
#[cfg(target_os = "linux")]
pub(crate) use x11::bypass_input_method;

/// Runs the sketch until its window is closed or `must_stop` says so. Call this on the main thread.
pub fn run(launch: &Launch, title: &str, must_stop: impl Fn() -> bool) -> Checked<()> {
    Window::new(title)?.play(launch, false, must_stop).map(drop)
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ending {
    Closed,
    BackToGallery,
}

/// Outlives the sketches that are played in it. It belongs on the main thread.
pub struct Window {
    pub screen: Screen,
    pub gui: Gui,
}

impl Window {
    /// Nothing shows until the screen is opened, which [`Window::play`] does if need be.
    pub fn new(title: &str) -> Checked<Self> {
        Ok(Self { screen: Screen::new(title)?, gui: Gui::default() })
    }

    /// Runs a sketch until the user leaves it or `must_stop` says so. Its threads end with it.
    pub fn play(&mut self, launch: &Launch, has_gallery: bool, must_stop: impl Fn() -> bool) -> Checked<Ending> {
        let (link, assets) = (Arc::new(Link::new(launch.control.clone())), Arc::new(Assets::default()));
        let capture = Arc::new(Capture::new(&launch.origin));
        let launch =
            Launch { assets: Some(assets.clone()), window: Some(Arc::default()), ..with_console(launch, &link) };
        let mut view = View::new(self, &launch, &link, &capture, has_gallery);
        watch::spawn(launch.origin.clone(), link.clone());
        watch::spawn_for_assets(assets, link.clone());
        let player = std::thread::spawn({
            let (launch, link, capture) = (launch.clone(), link.clone(), capture.clone());
            move || with_deep_stack(|| player::play(&launch, &link, &capture))
        });
        let ending = loop {
            if must_stop() {
                break Ok(Ending::Closed);
            }
            if player.is_finished() {
                break Err(Diagnostic::error("The sketch stopped unexpectedly.").into());
            }
            if let Some(ending) = view.tick().transpose() {
                break ending;
            }
            view.rest();
        };
        // The player is not waited for, since it may be deep in a built-in.
        link.close();
        launch.file_rules.end_recordings();
        capture.finish_gif().into_iter().for_each(|ending| link.tell(ending));
        self.gui.set_canvas(None);
        ending
    }

    /// Shows whatever has changed since the last time. Without a `cursor`, the panels choose one.
    pub fn present(&mut self, cursor: Option<Cursor>) -> Checked<()> {
        self.screen.set_cursor(cursor.unwrap_or(match self.gui.cursor {
            CursorIcon::Text => Cursor::Text,
            CursorIcon::PointingHand => Cursor::Hand,
            CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => Cursor::Move,
            _ => Cursor::Arrow,
        }));
        if self.gui.paint() {
            self.screen.present(self.gui.pixels(), UVec2::from(self.gui.size().map(|side| side as u32)))?;
        }
        Ok(())
    }
}

/// What the sketch prints or is warned of goes to the console, as well as where it went before.
fn with_console(launch: &Launch, link: &Arc<Link>) -> Launch {
    let (print, warn) = (launch.print.clone(), launch.warn.clone());
    let (printing, warning) = (link.clone(), link.clone());
    Launch {
        print: Arc::new(move |line| {
            print(line);
            printing.log(|console| console.push(LineKind::Printed, line));
        }),
        warn: Arc::new(move |doubt| {
            warn(doubt);
            warning.log(|console| console.push_diagnostic(doubt));
        }),
        ..launch.clone()
    }
}
