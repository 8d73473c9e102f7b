//! What minifb cannot do on X11. It makes the window, and connections of our own do the rest.

mod key_names;
mod keys;
mod pointer;
mod shared_picture;
mod window;

use glam::{IVec2, ivec2};
use x11rb::connection::Connection;
use x11rb::protocol::xinerama::ConnectionExt as _;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, GetPropertyReply};
use x11rb::rust_connection::RustConnection;

use super::screen::quirks::WindowScale;
use super::screen::{Monitor, density_from_resources};
pub(super) use window::take_over;

type XResult<T> = Result<T, Box<dyn std::error::Error>>;

/// Has Xlib read the keyboard itself. minifb crashes if `XMODIFIERS` names an input method that does not answer,
/// and a sketch wants each key as it is pressed anyway. It does nothing once another thread has been started.
#[allow(unsafe_code, reason = "Xlib takes this setting only from the environment")]
pub fn bypass_input_method() {
    if std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1) {
        // SAFETY: there is no other thread to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

struct Server {
    connection: RustConnection,
    root: u32,
}

impl Server {
    fn connect() -> XResult<Self> {
        let (connection, number) = x11rb::connect(None)?;
        let root = connection.setup().roots.get(number).ok_or("it has no such screen")?.root;
        Ok(Self { connection, root })
    }

    fn atom(&self, name: &str) -> XResult<u32> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn property(&self, window: u32, name: &str) -> XResult<GetPropertyReply> {
        const MOST_WORDS: u32 = 1 << 20;
        Ok(self.connection.get_property(false, window, self.atom(name)?, AtomEnum::ANY, 0, MOST_WORDS)?.reply()?)
    }

    /// Empty if the property is not set.
    fn numbers(&self, window: u32, name: &str) -> XResult<Vec<u32>> {
        Ok(self.property(window, name)?.value32().into_iter().flatten().collect())
    }

    /// The corners of the monitor that holds a place, or of the whole screen.
    fn monitor_at(&self, place: IVec2) -> XResult<[IVec2; 2]> {
        let corners = |x: i16, y: i16, width: u16, height: u16| {
            let corner = ivec2(x.into(), y.into());
            [corner, corner + ivec2(width.into(), height.into())]
        };
        let whole = self.connection.get_geometry(self.root)?.reply()?;
        let monitors = self.connection.xinerama_query_screens().ok().and_then(|cookie| cookie.reply().ok());
        let monitors = monitors.into_iter().flat_map(|reply| reply.screen_info);
        let holder = monitors
            .map(|monitor| corners(monitor.x_org, monitor.y_org, monitor.width, monitor.height))
            .find(|[min, max]| place.cmpge(*min).all() && place.cmplt(*max).all());
        Ok(holder.unwrap_or(corners(0, 0, whole.width, whole.height)))
    }

    /// The part of a monitor that the desktop's docks leave.
    fn free_part(&self, [min, max]: [IVec2; 2]) -> XResult<[IVec2; 2]> {
        let area = self.numbers(self.root, "_NET_WORKAREA")?;
        let free = area.first_chunk().map(|&[x, y, width, height]| {
            let corner = glam::uvec2(x, y).as_ivec2();
            [corner.max(min), corner.saturating_add_unsigned(glam::uvec2(width, height)).min(max)]
        });
        Ok(free.filter(|[min, max]| min.cmplt(*max).all()).unwrap_or([min, max]))
    }
}

/// The one with the pointer, which is where window managers put a new window.
pub(super) fn find_monitor() -> XResult<Monitor> {
    x11rb::reexports::x11rb_protocol::parse_display::parse_display(None).map_err(|_| "DISPLAY does not name one")?;
    let server = Server::connect()?;
    let pointer = server.connection.query_pointer(server.root)?.reply()?;
    let [min, max] = server.monitor_at(ivec2(pointer.root_x.into(), pointer.root_y.into()))?;
    let resources = server.property(server.root, "RESOURCE_MANAGER")?.value;
    let density = density_from_resources(&String::from_utf8_lossy(&resources));
    let monitor =
        Monitor { size: (max - min).as_uvec2(), density, scale: WindowScale(1.0), free: server.free_part([min, max])? };
    // An X server whose last client leaves may reset itself, and refuse the window meanwhile.
    std::mem::forget(server);
    Ok(monitor)
}
