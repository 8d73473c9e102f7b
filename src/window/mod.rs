//! `sketch run`: a window, and a sketch that follows its files.
//!
//! The main thread has the window and its `view`, so it stays alive whatever the sketch does. Another has the player,
//! and `watch` notices saves.

mod gallery;
mod keyboard;
mod mouse;
#[cfg(unix)]
mod quitting;
pub mod screen;
mod sizing;
mod view;
mod watch;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;

use glam::UVec2;

use crate::api::Cursor;
use crate::diagnostic::{Checked, Diagnostic};
use crate::player::{Player, Show};
use crate::room::deep_thread;
use crate::runtime::{Assets, Launch};
use crate::script::with_deep_stack;
use crate::ui::Gui;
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
        let assets = Arc::new(Assets::default());
        let show = Show::new(&Launch { assets: Some(assets.clone()), ..launch.clone() });
        #[cfg(unix)]
        let _ends_on_exit = quitting::EndsOnExit::new(&show);
        let mut view = View::new(self, &show, has_gallery);
        watch::spawn(launch.origin.clone(), show.link.clone());
        watch::spawn_for_assets(assets, show.link.clone());
        let player = deep_thread().spawn({
            let (show, link) = (show.clone(), show.link.clone());
            move || {
                with_deep_stack(|| {
                    let mut player = Player::start(show);
                    while player.take_turn(link.wait(player.next_wake())).is_continue() {}
                })
            }
        });
        let player = player.map_err(|error| Diagnostic::error(format!("The sketch cannot be started: {error}.")))?;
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
        show.end();
        self.gui.set_canvas(None);
        ending
    }

    /// Shows whatever has changed since the last time.
    pub fn present(&mut self, cursor: Cursor) -> Checked<()> {
        self.screen.set_cursor(cursor);
        if self.gui.paint().is_some() {
            self.screen.present(self.gui.pixels(), UVec2::from(self.gui.size().map(|side| side as u32)))?;
        }
        Ok(())
    }
}
