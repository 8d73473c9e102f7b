//! A window worked through minifb alone.

use std::time::{Duration, Instant};

use glam::{UVec2, dvec2};
use minifb::{ScaleMode, Window, WindowOptions};

use super::quirks::WindowScale;
use super::system::has_focus;
use super::{Backend, Monitor, UserInput};
use crate::window::keyboard::MinifbKeys;
use crate::window::mouse::MinifbButtons;

/// minifb does not tell when the window is uncovered, so even a still picture is presented this often.
const REPAINT: Duration = Duration::from_millis(250);

pub struct PortableWindow {
    window: Window,
    scale: WindowScale,
    keys: MinifbKeys,
    /// Not until keys are asked for, since a system may have a better way to read them.
    is_listening: bool,
    buttons: MinifbButtons,
    /// Windows goes on reading these after they have been presented.
    pixels: Vec<u32>,
    pixels_size: UVec2,
    presented: Instant,
    /// While the screen is filled: the place and the size to go back to.
    windowed: Option<((isize, isize), UVec2)>,
}

fn new_window(title: &str, size: UVec2, scale: WindowScale, fills_screen: bool) -> minifb::Result<Window> {
    let size = scale.to_units(size);
    let options = WindowOptions {
        resize: !fills_screen,
        borderless: fills_screen,
        title: !fills_screen,
        none: fills_screen,
        // Only a stretched picture can have more pixels than the window has units.
        scale_mode: if scale == WindowScale(1.0) { ScaleMode::UpperLeft } else { ScaleMode::Stretch },
        ..WindowOptions::default()
    };
    let mut window = Window::new(title, size.x as usize, size.y as usize, options)?;
    window.set_target_fps(0);
    window.update();
    Ok(window)
}

impl PortableWindow {
    pub fn open(title: &str, size: UVec2, scale: WindowScale) -> minifb::Result<Self> {
        Ok(Self {
            window: new_window(title, size, scale, false)?,
            scale,
            keys: MinifbKeys::default(),
            is_listening: false,
            buttons: MinifbButtons::default(),
            pixels: Vec::new(),
            pixels_size: UVec2::ZERO,
            presented: Instant::now(),
            windowed: None,
        })
    }

    /// Takes in the system's events, and gives what has been typed.
    pub fn take_keys(&mut self) -> minifb::Result<Vec<UserInput>> {
        if !std::mem::replace(&mut self.is_listening, true) {
            MinifbKeys::listen_to(&mut self.window);
        }
        if self.presented.elapsed() > REPAINT {
            self.repaint()?;
        } else {
            self.window.update();
            self.buttons.note_wheel(&self.window);
        }
        Ok(self.keys.take_input(has_focus(&mut self.window)))
    }

    pub fn take_leaving(&mut self) -> Option<UserInput> {
        self.buttons.take_leaving(&self.window)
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
        self.scale.to_pixels(dvec2(width as f64, height as f64)).as_uvec2()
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
        self.window = new_window(title, size, self.scale, on)?;
        self.window.set_position(x, y);
        self.keys.lose_window();
        self.is_listening = false;
        self.repaint()
    }

    fn present(&mut self, pixels: &[u32], size: UVec2) -> minifb::Result<()> {
        pixels.clone_into(&mut self.pixels);
        self.pixels_size = size;
        self.repaint()
    }

    fn take_input(&mut self) -> minifb::Result<Vec<UserInput>> {
        let mut input = self.take_keys()?;
        input.extend(self.buttons.take_events(&self.window, self.scale).into_iter().map(UserInput::Mouse));
        input.extend(self.take_leaving());
        Ok(input)
    }
}
