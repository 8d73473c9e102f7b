//! Reads the mouse from the server's own queue.
//!
//! minifb tells only which buttons are down now, and a tap on a touchpad is over before anyone can ask.
//! One client alone may listen to a window's buttons, so an invisible child window takes them instead.

use glam::{DVec2, dvec2};
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, NotifyMode, Timestamp, WindowClass};

use super::{Server, XResult};
use crate::api::Button;
use crate::runtime::Event;
use crate::ui::UserInput;
use crate::window::mouse::NOTCH;

/// The bits of an event's state that stand for buttons.
const ANY_BUTTON: u16 = 0x1f00;

pub fn listen(Server { connection, .. }: &Server, parent: u32) -> XResult<()> {
    let child = connection.generate_id()?;
    let wanted = EventMask::BUTTON_PRESS
        | EventMask::BUTTON_RELEASE
        | EventMask::POINTER_MOTION
        | EventMask::ENTER_WINDOW
        | EventMask::LEAVE_WINDOW;
    let options = CreateWindowAux::new().event_mask(wanted);
    // The parent clips it, whatever size that comes to have.
    let side = i16::MAX as u16;
    connection.create_window(0, child, parent, 0, 0, side, side, 0, WindowClass::INPUT_ONLY, 0, &options)?.check()?;
    Ok(connection.map_window(child)?.check()?)
}

/// What an event says of the mouse, and when it happened.
pub fn translate(event: &XEvent) -> Option<(Timestamp, Vec<UserInput>)> {
    let moved = |x: i16, y: i16| Event::MouseMoved(dvec2(x.into(), y.into()));
    let button = |number: u8| Button::ALL.get(usize::from(number).wrapping_sub(1)).copied();
    // Buttons 4 to 7 are the wheel.
    let wheel = |number: u8| {
        let direction = [DVec2::NEG_Y, DVec2::Y, DVec2::NEG_X, DVec2::X].get(usize::from(number).wrapping_sub(4));
        direction.map(|&direction| Event::MouseWheel(direction * NOTCH))
    };
    let (time, events) = match event {
        XEvent::EnterNotify(enter) => (enter.time, vec![moved(enter.event_x, enter.event_y)]),
        XEvent::MotionNotify(motion) => (motion.time, vec![moved(motion.event_x, motion.event_y)]),
        XEvent::ButtonPress(press) => {
            let pressed = button(press.detail).map(Event::MousePressed).or(wheel(press.detail))?;
            (press.time, vec![moved(press.event_x, press.event_y), pressed])
        }
        XEvent::ButtonRelease(release) => (release.time, vec![Event::MouseReleased(button(release.detail)?)]),
        XEvent::LeaveNotify(leave) if leave.mode == NotifyMode::NORMAL && u16::from(leave.state) & ANY_BUTTON == 0 => {
            return Some((leave.time, vec![UserInput::MouseLeft]));
        }
        _ => return None,
    };
    Some((time, events.into_iter().map(UserInput::Mouse).collect()))
}
