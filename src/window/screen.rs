//! The window itself.

use std::fmt::Display;
use std::time::{Duration, Instant};

use minifb::{CursorStyle, Window, WindowOptions};

use super::keyboard::Keyboard;
use super::link::{Link, Request};
use super::mouse::Mouse;
use crate::api::Cursor;
use crate::canvas::Frame;
use crate::runtime::Event;
use crate::script::{Checked, Diagnostic};

/// X11 does not repaint an uncovered window, so even a still picture is presented this often.
const REPAINT: Duration = Duration::from_millis(100);

/// Opens when it is first given a picture, and again when the size changes, since minifb cannot resize.
pub struct Screen {
    title: String,
    scale: f64,
    keyboard: Keyboard,
    pixels: Vec<u32>,
    open: Option<Open>,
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
    pub fn new(title: &str, scale: f64) -> Checked<Self> {
        #[cfg(target_os = "linux")]
        super::x11::check_display().map_err(no_window)?;
        let title = format!("{} - sketch", title.replace(char::is_control, " "));
        Ok(Self { title, scale, keyboard: Keyboard::default(), pixels: Vec::new(), open: None })
    }

    /// False once the user has closed it.
    pub fn is_open(&self) -> bool {
        self.open.as_ref().is_none_or(|open| open.window.is_open())
    }

    pub fn show(&mut self, frame: &Frame) -> Checked<()> {
        frame.write_0rgb(&mut self.pixels);
        let size = (frame.width as usize, frame.height as usize);
        if let Some(open) = self.open.as_mut().filter(|open| open.size == size) {
            open.presented = None;
            return Ok(());
        }
        // The old window goes last: an X server with no clients left may reset itself.
        let mut window = Window::new(&self.title, size.0, size.1, WindowOptions::default()).map_err(no_window)?;
        window.set_target_fps(0);
        window.set_input_callback(self.keyboard.listener());
        window.update();
        let mouse = Mouse::of(&window, self.scale);
        self.open = Some(Open { mouse, window, size, cursor: Cursor::Arrow, presented: None });
        Ok(())
    }

    /// Presents the picture if need be, and passes on what the user has done.
    pub fn poll(&mut self, link: &Link, cursor: Cursor) -> Checked<()> {
        let Some(open) = &mut self.open else { return Ok(()) };
        if std::mem::replace(&mut open.cursor, cursor) != cursor {
            set_cursor(&mut open.window, cursor);
        }
        if open.presented.is_none_or(|presented| presented.elapsed() > REPAINT) {
            open.presented = Some(Instant::now());
            open.window.update_with_buffer(&self.pixels, open.size.0, open.size.1).map_err(no_window)?;
        } else {
            open.window.update();
        }
        for (event, with_control) in self.keyboard.take_events(open.window.is_active()) {
            match event {
                Event::KeyPressed(key) if with_control && key.code == "KeyR" => link.request(Request::Restart),
                Event::KeyReleased(key) if with_control && key.code == "KeyR" => {}
                event => link.send(event),
            }
        }
        open.mouse.take_events(&open.window).into_iter().for_each(|event| link.send(event));
        Ok(())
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
