//! The window itself.

use std::fmt::Display;
use std::time::{Duration, Instant};

use glam::DVec2;
use minifb::{CursorStyle, Window, WindowOptions};

use super::keyboard::{Action, Keyboard};
use super::mouse::Mouse;
use crate::api::Cursor;
use crate::canvas::Frame;
use crate::diagnostic::{Checked, Diagnostic};

/// X11 does not repaint an uncovered window, so even a still picture is presented this often.
const REPAINT: Duration = Duration::from_millis(100);

/// What title bars and docks may take of the screen's height.
#[cfg(target_os = "linux")]
const SCREEN_TRIM: DVec2 = DVec2::new(0.0, 80.0);

/// A picture as `0x00RRGGBB`, row by row.
#[derive(Default)]
pub struct Pixels {
    colors: Vec<u32>,
    pub size: (usize, usize),
}

impl Pixels {
    pub fn set(&mut self, frame: &Frame) {
        frame.write_0rgb(&mut self.colors);
        self.size = (frame.width as usize, frame.height as usize);
    }

    /// Adds `color` to the right and below, up to `size`.
    pub fn grow(&mut self, size: (usize, usize), color: u32) {
        let (width, height) = std::mem::replace(&mut self.size, size);
        self.colors.resize(size.0 * size.1, color);
        for y in (0..height).rev().filter(|_| size.0 > width) {
            self.colors.copy_within(y * width..(y + 1) * width, y * size.0);
            self.colors[y * size.0 + width..(y + 1) * size.0].fill(color);
        }
    }

    /// `other` has to fit.
    pub fn paste(&mut self, other: &Self, x: usize, y: usize) {
        for (row, theirs) in self.colors.chunks_mut(self.size.0).skip(y).zip(other.colors.chunks(other.size.0)) {
            row[x..][..theirs.len()].copy_from_slice(theirs);
        }
    }
}

/// Opens when it is first given a picture. Where it cannot be resized, it opens again when the size changes.
pub struct Screen {
    title: String,
    keyboard: Keyboard,
    pub pixels: Pixels,
    open: Option<Open>,
    #[cfg(target_os = "linux")]
    resizer: Option<super::x11::Resizer>,
}

struct Open {
    mouse: Mouse,
    window: Window,
    size: (usize, usize),
    cursor: Cursor,
    /// `None` while the pixels have not been presented.
    presented: Option<Instant>,
}

impl Screen {
    pub fn new(title: &str) -> Checked<Self> {
        #[cfg(target_os = "linux")]
        super::x11::check_display().map_err(no_window)?;
        let title = format!("{} - sketch", title.replace(char::is_control, " "));
        Ok(Self {
            title,
            keyboard: Keyboard::default(),
            pixels: Pixels::default(),
            open: None,
            #[cfg(target_os = "linux")]
            resizer: super::x11::Resizer::connect(),
        })
    }

    /// The most pixels that the window can show.
    pub fn room(&self) -> DVec2 {
        #[cfg(target_os = "linux")]
        if let Some(resizer) = &self.resizer {
            return resizer.screen_size - SCREEN_TRIM;
        }
        DVec2::splat(crate::canvas::MAX_SIDE.into())
    }

    /// False once the user has closed it.
    pub fn is_open(&self) -> bool {
        self.open.as_ref().is_none_or(|open| open.window.is_open())
    }

    /// Shows `pixels` as they now are.
    pub fn show(&mut self) -> Checked<()> {
        let size = self.pixels.size;
        #[cfg(target_os = "linux")]
        if let (Some(open), Some(resizer)) = (&mut self.open, &self.resizer)
            && open.size != size
            && resizer.resize(&open.window, size).is_some()
        {
            open.size = size;
            open.window.update();
        }
        if let Some(open) = self.open.as_mut().filter(|open| open.size == size) {
            open.presented = None;
            return Ok(());
        }
        // The old window goes last: an X server with no clients left may reset itself.
        let mut window = Window::new(&self.title, size.0, size.1, WindowOptions::default()).map_err(no_window)?;
        window.set_target_fps(0);
        window.set_input_callback(self.keyboard.listener());
        window.update();
        let mouse = Mouse::of(&window);
        self.open = Some(Open { mouse, window, size, cursor: Cursor::Arrow, presented: None });
        Ok(())
    }

    /// Presents the picture if need be, and returns what the user has done.
    pub fn poll(&mut self, cursor: Cursor) -> Checked<Vec<Action>> {
        let Some(open) = &mut self.open else { return Ok(Vec::new()) };
        if std::mem::replace(&mut open.cursor, cursor) != cursor {
            set_cursor(&mut open.window, cursor);
        }
        let size_before = open.window.get_size();
        if open.presented.is_none_or(|presented| presented.elapsed() > REPAINT) {
            open.presented = Some(Instant::now());
            open.window.update_with_buffer(&self.pixels.colors, open.size.0, open.size.1).map_err(no_window)?;
        } else {
            open.window.update();
        }
        // A window manager resizes in its own time.
        open.presented.take_if(|_| open.window.get_size() != size_before);
        let mut actions = self.keyboard.take_actions(open.window.is_active());
        actions.extend(open.mouse.take_events(&open.window).into_iter().map(Action::Event));
        Ok(actions)
    }
}

fn set_cursor(window: &mut Window, cursor: Cursor) {
    window.set_cursor_visibility(cursor != Cursor::Hidden);
    window.set_cursor_style(match cursor {
        Cursor::Hidden => return,
        Cursor::Arrow => CursorStyle::Arrow,
        Cursor::Cross => CursorStyle::Crosshair,
        Cursor::Hand => CursorStyle::OpenHand,
        Cursor::Move => CursorStyle::ResizeAll,
        Cursor::Text => CursorStyle::Ibeam,
    });
}

fn no_window(cause: impl Display) -> Diagnostic {
    let mut error = Diagnostic::error(format!("There is no display to open a window on ({cause})."));
    error.hint = Some("`sketch render SKETCH -o picture.png` draws to a file, and needs no display.".to_owned());
    error
}
