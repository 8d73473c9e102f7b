//! The window itself. Sizes and places are in the screen's pixels.

#[cfg(target_os = "macos")]
mod macos;
mod portable;
#[cfg_attr(not(windows), allow(dead_code, reason = "most are for Windows"))]
pub mod quirks;
mod system;
#[cfg(windows)]
mod windows;

use std::fmt::Display;

use glam::UVec2;
use minifb::{CursorStyle, Window};

#[cfg(feature = "internals")]
pub use super::keyboard::MinifbKeys;
use super::mouse::Mouse;
use crate::api::Cursor;
use crate::diagnostic::{Checked, Diagnostic};
pub use crate::ui::UserInput;
pub(super) use portable::PortableWindow;
use quirks::CursorSwitch;
pub(super) use system::Monitor;
#[cfg(any(target_os = "linux", feature = "internals"))]
pub use {
    super::keyboard::{Keyboard, key_at, typed_character},
    system::density_from_resources,
};

/// An open window, worked in the best way that the system allows.
pub(super) trait Backend {
    fn minifb(&mut self) -> &mut Window;
    fn is_open(&self) -> bool;
    fn size(&self) -> UVec2;
    fn resize(&mut self, size: UVec2);
    fn is_fullscreen(&self) -> bool;
    fn set_fullscreen(&mut self, on: bool, title: &str, monitor: &Monitor) -> minifb::Result<()>;
    fn present(&mut self, pixels: &[u32], size: UVec2) -> minifb::Result<()>;
    fn take_input(&mut self) -> minifb::Result<Vec<UserInput>>;
}

/// The monitor, and the one window on it.
pub struct Screen {
    title: String,
    monitor: Monitor,
    window: Option<Box<dyn Backend>>,
    mouse: Mouse,
    cursor: Option<Cursor>,
    cursor_switch: CursorSwitch,
}

impl Screen {
    /// Measures the monitor, and opens nothing yet.
    pub fn new(title: &str) -> Checked<Self> {
        Ok(Self {
            title: full_title(title),
            monitor: Monitor::find().map_err(no_window)?,
            window: None,
            mouse: Mouse::default(),
            cursor: None,
            cursor_switch: CursorSwitch::default(),
        })
    }

    pub fn set_title(&mut self, title: &str) {
        self.title = full_title(title);
        self.window.iter_mut().for_each(|window| window.minifb().set_title(&self.title));
    }

    /// How many pixels stand for one on an ordinary monitor.
    pub fn density(&self) -> f64 {
        self.monitor.density
    }

    pub fn monitor(&self) -> UVec2 {
        self.monitor.size
    }

    /// The largest that the inside of a window can be, beside its title bar and the desktop's docks.
    pub fn work_area(&self) -> UVec2 {
        self.monitor.room()
    }

    /// Does nothing if the window has been opened already.
    pub fn open(&mut self, size: UVec2) -> Checked<()> {
        if self.window.is_none() {
            let window = PortableWindow::open(&self.title, self.fitted(size), self.monitor.scale).map_err(no_window)?;
            self.window = Some(system::best_backend(window));
        }
        Ok(())
    }

    /// The nearest size that the system gives. Any other answer would be taken for the user's choice.
    pub fn fitted(&self, size: UVec2) -> UVec2 {
        size.min(self.work_area()).max(UVec2::new(system::least_width(), 1))
    }

    /// False once the user has closed it.
    pub fn is_open(&self) -> bool {
        self.window.as_ref().is_none_or(|window| window.is_open())
    }

    /// The inside of the window, once it has been opened.
    pub fn size(&self) -> Option<UVec2> {
        self.window.as_ref().map(|window| window.size().max(UVec2::ONE))
    }

    /// Asks for a size, which may come later or never.
    pub fn resize(&mut self, size: UVec2) {
        let size = self.fitted(size);
        self.window.iter_mut().for_each(|window| window.resize(size));
    }

    pub fn is_fullscreen(&self) -> bool {
        self.window.as_ref().is_some_and(|window| window.is_fullscreen())
    }

    pub fn set_fullscreen(&mut self, on: bool) -> Checked<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        // Some systems need a new window for this.
        self.cursor = None;
        window.set_fullscreen(on, &self.title, &self.monitor).map_err(no_window)
    }

    pub fn set_cursor(&mut self, cursor: Cursor) {
        if let Some(window) = &mut self.window
            && self.cursor.replace(cursor) != Some(cursor)
        {
            let window = window.minifb();
            self.cursor_switch
                .turn(cursor != Cursor::Hidden)
                .into_iter()
                .for_each(|is_on| window.set_cursor_visibility(is_on));
            set_cursor_style(window, cursor);
        }
    }

    /// Shows rows of `0x00RRGGBB` from the top left corner, unstretched, until the next call.
    pub fn present(&mut self, pixels: &[u32], size: UVec2) -> Checked<()> {
        self.window.as_mut().map_or(Ok(()), |window| window.present(pixels, size)).map_err(no_window)
    }

    /// What the user has done since the last call. The size may have changed too.
    pub fn take_input(&mut self) -> Checked<Vec<UserInput>> {
        let Some(window) = &mut self.window else { return Ok(Vec::new()) };
        Ok(self.mouse.refine(window.take_input().map_err(no_window)?, self.monitor.density))
    }
}

fn full_title(title: &str) -> String {
    format!("{} - sketch", title.replace(char::is_control, " "))
}

fn set_cursor_style(window: &mut Window, cursor: Cursor) {
    window.set_cursor_style(match cursor {
        Cursor::Hidden => return,
        Cursor::Arrow => CursorStyle::Arrow,
        Cursor::Cross => CursorStyle::Crosshair,
        Cursor::Hand => CursorStyle::OpenHand,
        Cursor::Move => CursorStyle::ResizeAll,
        Cursor::Text => CursorStyle::Ibeam,
    });
}

fn no_window(cause: impl Display) -> Box<Diagnostic> {
    let mut error = Diagnostic::error(format!("There is no display to open a window on ({cause})."));
    error.hint = Some("`sketch render SKETCH -o picture.png` draws to a file, and needs no display.".to_owned());
    error.into()
}
