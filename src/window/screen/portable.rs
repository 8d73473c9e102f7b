//! A window worked through minifb alone.

use std::time::{Duration, Instant};

use glam::{UVec2, uvec2};
use minifb::{ScaleMode, Window, WindowOptions};

use super::{Backend, Monitor, UserInput};
use crate::window::keyboard::MinifbKeys;
use crate::window::mouse::MinifbButtons;

/// minifb does not tell when the window is uncovered, so even a still picture is presented this often.
const REPAINT: Duration = Duration::from_millis(250);

pub struct PortableWindow {
    window: Window,
    keys: MinifbKeys,
    buttons: MinifbButtons,
    /// Windows goes on reading these after they have been presented.
    pixels: Vec<u32>,
    pixels_size: UVec2,
    presented: Instant,
    /// While the screen is filled: the place and the size to go back to.
    windowed: Option<((isize, isize), UVec2)>,
}

fn new_window(title: &str, size: UVec2, fills_screen: bool) -> minifb::Result<Window> {
    let options = WindowOptions {
        resize: !fills_screen,
        borderless: fills_screen,
        title: !fills_screen,
        none: fills_screen,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let mut window = Window::new(title, size.x as usize, size.y as usize, options)?;
    window.set_target_fps(0);
    window.update();
    Ok(window)
}

impl PortableWindow {
    pub fn open(title: &str, size: UVec2) -> minifb::Result<Self> {
        Ok(Self {
            window: new_window(title, size, false)?,
            keys: MinifbKeys::default(),
            buttons: MinifbButtons::default(),
            pixels: Vec::new(),
            pixels_size: UVec2::ZERO,
            presented: Instant::now(),
            windowed: None,
        })
    }

    /// Presents the last picture again, and takes in the system's events.
    pub fn repaint(&mut self) -> minifb::Result<()> {
        self.presented = Instant::now();
        if self.pixels.is_empty() {
            self.window.update();
        } else {
            self.window.update_with_buffer(&self.pixels, self.pixels_size.x as usize, self.pixels_size.y as usize)?;
        }
        self.buttons.note_wheel(&self.window);
        Ok(())
    }
}

impl Backend for PortableWindow {
    fn minifb(&mut self) -> &mut Window {
        &mut self.window
    }

    fn is_open(&self) -> bool {
        self.window.is_open()
    }

    fn size(&self) -> UVec2 {
        let (width, height) = self.window.get_size();
        uvec2(width as u32, height as u32)
    }

    /// minifb has no way to.
    fn resize(&mut self, _: UVec2) {}

    fn is_fullscreen(&self) -> bool {
        self.windowed.is_some()
    }

    /// A window with no border, as large as the monitor, takes the place of the usual one.
    fn set_fullscreen(&mut self, on: bool, title: &str, monitor: &Monitor) -> minifb::Result<()> {
        if on == self.is_fullscreen() {
            return Ok(());
        }
        let ((x, y), size) = self.windowed.unwrap_or(((0, 0), monitor.size));
        self.windowed = on.then(|| (self.window.get_position(), self.size()));
        self.window = new_window(title, size, on)?;
        self.window.set_position(x, y);
        self.keys.lose_window();
        self.repaint()
    }

    fn present(&mut self, pixels: &[u32], size: UVec2) -> minifb::Result<()> {
        pixels.clone_into(&mut self.pixels);
        self.pixels_size = size;
        self.repaint()
    }

    fn take_input(&mut self) -> minifb::Result<Vec<UserInput>> {
        if self.presented.elapsed() > REPAINT {
            self.repaint()?;
        } else {
            self.window.update();
            self.buttons.note_wheel(&self.window);
        }
        let mut input = self.keys.take_input(&mut self.window);
        input.extend(self.buttons.take_events(&self.window).into_iter().map(UserInput::Mouse));
        Ok(input)
    }
}
