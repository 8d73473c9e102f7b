//! What minifb cannot do on X11: resize a window, and read the mouse from the server's own queue.
//!
//! minifb tells only which buttons are down now, and a tap on a touchpad is over before anyone can ask.
//! One client alone may listen to a window's buttons, so an invisible child window takes them instead.

use glam::{DVec2, dvec2};
use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use super::mouse::NOTCH;
use crate::api::Button;
use crate::runtime::Event;

pub struct Pointer(RustConnection);

/// Has Xlib read the keyboard itself. minifb crashes if `XMODIFIERS` names an input method that does not answer,
/// and a sketch wants each key as it is pressed anyway. It does nothing once another thread has been started.
#[allow(unsafe_code, reason = "Xlib takes this setting only from the environment")]
pub fn bypass_input_method() {
    if std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1) {
        // SAFETY: there is no other thread to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

/// Lets `run` refuse before any of the sketch has run.
pub fn check_display() -> Result<(), &'static str> {
    x11rb::reexports::x11rb_protocol::parse_display::parse_display(None)
        .map(drop)
        .map_err(|_| "DISPLAY does not name one")
}

/// Resizes windows where they stand, so that they keep their place and the keyboard.
pub struct Resizer {
    connection: RustConnection,
    root: u32,
    /// In pixels.
    pub screen_size: DVec2,
}

impl Resizer {
    pub fn connect() -> Option<Self> {
        let (connection, number) = x11rb::connect(None).ok()?;
        let screen = connection.setup().roots.get(number)?;
        let (root, screen_size) = (screen.root, dvec2(screen.width_in_pixels.into(), screen.height_in_pixels.into()));
        Some(Self { connection, root, screen_size })
    }

    pub fn resize(&self, window: &minifb::Window, (width, height): (usize, usize)) -> Option<()> {
        let id = id_of(window)?;
        let size = Some((width as i32, height as i32));
        let hints = WmSizeHints { min_size: size, max_size: size, ..WmSizeHints::new() };
        hints.set_normal_hints(&self.connection, id).ok()?;
        let corner = self.connection.translate_coordinates(id, self.root, 0, 0).ok()?.reply().ok()?;
        // It moves only if it would reach off the screen.
        let moved = |at: i16, length: usize, screen: f64| {
            Some((screen as i32 - length as i32).max(0)).filter(|furthest| i32::from(at) > *furthest)
        };
        let change = ConfigureWindowAux::new()
            .x(moved(corner.dst_x, width, self.screen_size.x))
            .y(moved(corner.dst_y, height, self.screen_size.y))
            .width(width as u32)
            .height(height as u32);
        self.connection.configure_window(id, &change).ok()?.check().ok()
    }
}

fn id_of(window: &minifb::Window) -> Option<u32> {
    u32::try_from(window.get_window_handle().addr()).ok()
}

impl Pointer {
    pub fn over(window: &minifb::Window) -> Option<Self> {
        let parent = id_of(window)?;
        let (connection, _) = x11rb::connect(None).ok()?;
        let child = connection.generate_id().ok()?;
        let wanted =
            EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::POINTER_MOTION | EventMask::ENTER_WINDOW;
        let options = CreateWindowAux::new().event_mask(wanted);
        // The parent clips it, whatever size a tiling window manager makes that.
        let side = i16::MAX as u16;
        let created =
            connection.create_window(0, child, parent, 0, 0, side, side, 0, WindowClass::INPUT_ONLY, 0, &options);
        created.ok()?.check().ok()?;
        connection.map_window(child).ok()?.check().ok()?;
        Some(Self(connection))
    }

    /// Positions are in pixels.
    pub fn take_events(&self) -> Vec<Event> {
        let moved = |x: i16, y: i16| Event::MouseMoved(dvec2(x.into(), y.into()));
        let button = |number: u8| Button::ALL.get(usize::from(number).wrapping_sub(1)).copied();
        // Buttons 4 to 7 are the wheel.
        let wheel = |number: u8| {
            let direction = [DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X, DVec2::X].get(usize::from(number).wrapping_sub(4));
            direction.map(|&direction| Event::MouseWheel(direction * NOTCH))
        };
        let mut events = Vec::new();
        while let Ok(Some(event)) = self.0.poll_for_event() {
            match event {
                XEvent::EnterNotify(enter) => events.push(moved(enter.event_x, enter.event_y)),
                XEvent::MotionNotify(motion) => events.push(moved(motion.event_x, motion.event_y)),
                XEvent::ButtonPress(press) => {
                    events.push(moved(press.event_x, press.event_y));
                    events.extend(button(press.detail).map(Event::MousePressed).or(wheel(press.detail)));
                }
                XEvent::ButtonRelease(release) => events.extend(button(release.detail).map(Event::MouseReleased)),
                _ => {}
            }
        }
        events
    }
}
