//! The window's size and state, as agreed with the window manager under EWMH.

use std::time::{Duration, Instant};

use glam::{IVec2, UVec2, ivec2, uvec2};
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, Gravity,
};

use super::keys::Keys;
use super::shared_picture::SharedPicture;
use super::{Server, XResult, pointer};
use crate::window::screen::{Backend, Monitor, PortableWindow, UserInput};

/// How often minifb looks at its own events, of which only the close button matters. Each look waits for the server.
const CLOSE_CHECK: Duration = Duration::from_millis(40);
const STATE: &str = "_NET_WM_STATE";
const FULLSCREEN: &str = "_NET_WM_STATE_FULLSCREEN";

struct X11Window {
    /// It refers to the window, so it is dropped first.
    keys: Keys,
    server: Server,
    id: u32,
    /// `None` where minifb has to present.
    shared: Option<SharedPicture>,
    portable: PortableWindow,
    size: UVec2,
    is_fullscreen: bool,
    is_maximised: bool,
    close_checked: Instant,
}

/// Leaves the window to minifb if the server refuses anything.
pub fn take_over(mut portable: PortableWindow) -> Box<dyn Backend> {
    let id = portable.minifb().get_window_handle().addr() as u32;
    let Ok((keys, server)) = listen(id) else { return Box::new(portable) };
    let mut window = X11Window {
        keys,
        shared: SharedPicture::new(&server, id).ok(),
        server,
        id,
        size: portable.size(),
        portable,
        is_fullscreen: false,
        is_maximised: false,
        close_checked: Instant::now(),
    };
    _ = window.read_state();
    Box::new(window)
}

fn listen(id: u32) -> XResult<(Keys, Server)> {
    let (keys, server) = (Keys::of(id)?, Server::connect()?);
    let wanted = EventMask::STRUCTURE_NOTIFY | EventMask::EXPOSURE | EventMask::PROPERTY_CHANGE;
    // The gravity keeps the picture from flashing black while the window is resized.
    let attributes = ChangeWindowAttributesAux::new().event_mask(wanted).bit_gravity(Gravity::NORTH_WEST);
    server.connection.change_window_attributes(id, &attributes)?.check()?;
    pointer::listen(&server, id)?;
    Ok((keys, server))
}

impl X11Window {
    fn read_state(&mut self) -> XResult<()> {
        let geometry = self.server.connection.get_geometry(self.id)?.reply()?;
        self.size = uvec2(geometry.width.into(), geometry.height.into());
        let states = self.server.numbers(self.id, STATE)?;
        let has = |state| self.server.atom(state).map(|atom| states.contains(&atom));
        (self.is_fullscreen, self.is_maximised) = (has(FULLSCREEN)?, has("_NET_WM_STATE_MAXIMIZED_VERT")?);
        Ok(())
    }

    /// The window moves only if it would reach off its monitor.
    fn request_size(&self, size: UVec2) -> XResult<()> {
        let Self { server, id, .. } = self;
        let corner = server.connection.translate_coordinates(*id, server.root, 0, 0)?.reply()?;
        let corner = ivec2(corner.dst_x.into(), corner.dst_y.into());
        let [min, max] = server.free_part(server.monitor_at(corner + self.size.as_ivec2() / 2)?)?;
        let borders = server.numbers(*id, "_NET_FRAME_EXTENTS")?.first_chunk().copied().unwrap_or([0; 4]);
        let [left, right, top, bottom] = borders.map(|border| i32::from(border as u16));
        let outer_corner = corner - ivec2(left, top);
        let furthest: IVec2 = (max - size.as_ivec2() - ivec2(left + right, top + bottom)).max(min);
        let moved = |axis: usize| Some(furthest[axis]).filter(|&furthest| outer_corner[axis] > furthest);
        let change = ConfigureWindowAux::new().x(moved(0)).y(moved(1)).width(size.x).height(size.y);
        Ok(server.connection.configure_window(*id, &change)?.check()?)
    }

    fn request_fullscreen(&self, on: bool) -> XResult<()> {
        const FROM_APPLICATION: u32 = 1;
        let Self { server, id, .. } = self;
        let words = [on.into(), server.atom(FULLSCREEN)?, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, *id, server.atom(STATE)?, words);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(server.connection.send_event(false, server.root, manager, message)?.check()?)
    }
}

/// A request that fails is like one that the window manager ignores.
impl Backend for X11Window {
    fn minifb(&mut self) -> &mut minifb::Window {
        self.portable.minifb()
    }

    fn is_open(&self) -> bool {
        self.portable.is_open()
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn resize(&mut self, size: UVec2) {
        if !self.is_fullscreen && !self.is_maximised {
            _ = self.request_size(size);
        }
    }

    fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    fn set_fullscreen(&mut self, on: bool, _: &str, _: &Monitor) -> minifb::Result<()> {
        _ = self.request_fullscreen(on);
        Ok(())
    }

    fn present(&mut self, pixels: &[u32], size: UVec2) -> minifb::Result<()> {
        self.shared.take_if(|shared| shared.present(&self.server, pixels, size).is_err());
        if self.shared.is_some() { Ok(()) } else { self.portable.present(pixels, size) }
    }

    fn take_input(&mut self) -> minifb::Result<Vec<UserInput>> {
        let (mut input, mut has_changed, mut is_uncovered) = (self.keys.take_input(), false, false);
        while let Ok(Some(event)) = self.server.connection.poll_for_event() {
            has_changed |= matches!(event, XEvent::ConfigureNotify(_) | XEvent::PropertyNotify(_));
            is_uncovered |= matches!(event, XEvent::Expose(_));
            if let Some((time, events)) = pointer::translate(&event) {
                input.extend(events.into_iter().map(|event| (time, event)));
            }
        }
        if has_changed {
            _ = self.read_state();
        }
        if has_changed || self.close_checked.elapsed() > CLOSE_CHECK {
            self.close_checked = Instant::now();
            self.minifb().update();
        }
        match &self.shared {
            Some(shared) if is_uncovered => _ = shared.repaint(&self.server),
            None if is_uncovered => self.portable.repaint()?,
            _ => {}
        }
        // Keys and the mouse come by different connections.
        input.sort_by_key(|(time, _)| *time);
        Ok(input.into_iter().map(|(_, input)| input).collect())
    }
}
