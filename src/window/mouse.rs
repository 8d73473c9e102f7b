//! The mouse's events, in pixels.

use std::time::{Duration, Instant};

use glam::{DVec2, Vec2};
use minifb::{MouseButton, MouseMode, Window};

use super::screen::UserInput;
use super::screen::quirks::WindowScale;
use crate::api::Button;
use crate::runtime::Event;

/// What a browser reports for one notch of the wheel.
pub const NOTCH: f64 = 100.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_DISTANCE: f64 = 4.0;

#[derive(Default)]
pub struct Mouse {
    position: Option<DVec2>,
    last_click: Option<(Instant, DVec2)>,
}

impl Mouse {
    /// Drops the moves that go nowhere, and adds double clicks.
    pub fn refine(&mut self, raw: Vec<UserInput>, density: f64) -> Vec<UserInput> {
        let mut refined = Vec::new();
        for input in raw {
            match input {
                UserInput::Mouse(Event::MouseMoved(to)) if self.position.replace(to) == Some(to) => {}
                UserInput::Mouse(Event::MouseReleased(Button::Left)) if self.completes_double_click(density) => {
                    refined.extend([input, UserInput::Mouse(Event::DoubleClicked)]);
                }
                UserInput::MouseLeft => {
                    self.position = None;
                    refined.push(input);
                }
                _ => refined.push(input),
            }
        }
        refined
    }

    fn completes_double_click(&mut self, density: f64) -> bool {
        let here = self.position.unwrap_or_default();
        let is_second = self.last_click.is_some_and(|(time, position)| {
            time.elapsed() < DOUBLE_CLICK_TIME && position.distance(here) <= DOUBLE_CLICK_DISTANCE * density
        });
        self.last_click = (!is_second).then(|| (Instant::now(), here));
        is_second
    }
}

/// Makes events of minifb's mouse, which tells only how things stand now.
#[derive(Default)]
pub struct MinifbButtons {
    held: [bool; 3],
    turn: Option<DVec2>,
    was_inside: bool,
}

impl MinifbButtons {
    /// Call this after each update of the window, since the next one forgets the wheel.
    pub fn note_wheel(&mut self, window: &Window) {
        if let Some(turn) = window.get_scroll_wheel() {
            *self.turn.get_or_insert_default() -= Vec2::from(turn).as_dvec2() * NOTCH;
        }
    }

    /// Gives its input once, when the mouse has gone out of the window with no button down.
    pub fn take_leaving(&mut self, window: &Window) -> Option<UserInput> {
        let is_inside = window.get_mouse_pos(MouseMode::Discard).is_some() || window.get_mouse_down(MouseButton::Left);
        (std::mem::replace(&mut self.was_inside, is_inside) && !is_inside).then_some(UserInput::MouseLeft)
    }

    pub fn take_events(&mut self, window: &Window, scale: WindowScale) -> Vec<Event> {
        let mode = if self.held.contains(&true) { MouseMode::Pass } else { MouseMode::Discard };
        let mut events = Vec::from_iter(
            window.get_mouse_pos(mode).map(|to| Event::MouseMoved(scale.to_pixels(Vec2::from(to).into()))),
        );
        for (button, theirs) in
            Button::ALL.into_iter().zip([MouseButton::Left, MouseButton::Middle, MouseButton::Right])
        {
            let is_down = window.get_mouse_down(theirs);
            if std::mem::replace(&mut self.held[button as usize], is_down) != is_down {
                events.push(if is_down { Event::MousePressed(button) } else { Event::MouseReleased(button) });
            }
        }
        events.extend(self.turn.take().map(Event::MouseWheel));
        events
    }
}
