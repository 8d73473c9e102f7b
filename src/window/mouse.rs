//! The mouse's events, in pixels.

use std::time::{Duration, Instant};

use glam::{DVec2, Vec2};
use minifb::{MouseButton, MouseMode, Window};

use crate::api::Button;
use crate::runtime::Event;

/// What a browser reports for one notch of the wheel.
pub const NOTCH: f64 = 100.0;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_DISTANCE: f64 = 4.0;

pub struct Mouse {
    #[cfg(target_os = "linux")]
    queue: Option<super::x11::Pointer>,
    position: DVec2,
    held: [bool; 3],
    last_click: Option<(Instant, DVec2)>,
}

impl Mouse {
    pub fn of(#[cfg_attr(not(target_os = "linux"), expect(unused_variables))] window: &Window) -> Self {
        Self {
            #[cfg(target_os = "linux")]
            queue: super::x11::Pointer::over(window),
            position: DVec2::NAN,
            held: [false; 3],
            last_click: None,
        }
    }

    pub fn take_events(&mut self, window: &Window) -> Vec<Event> {
        let mut events = Vec::new();
        for event in self.events_in_pixels(window) {
            match event {
                Event::MouseMoved(to) if to == self.position => {}
                Event::MouseMoved(to) => {
                    self.position = to;
                    events.push(event);
                }
                Event::MouseReleased(Button::Left) => {
                    events.push(event);
                    events.extend(self.completes_double_click().then_some(Event::DoubleClicked));
                }
                _ => events.push(event),
            }
        }
        events
    }

    fn completes_double_click(&mut self) -> bool {
        let is_second = self.last_click.is_some_and(|(time, position)| {
            time.elapsed() < DOUBLE_CLICK_TIME && position.distance(self.position) <= DOUBLE_CLICK_DISTANCE
        });
        self.last_click = (!is_second).then(|| (Instant::now(), self.position));
        is_second
    }

    fn events_in_pixels(&mut self, window: &Window) -> Vec<Event> {
        #[cfg(target_os = "linux")]
        if let Some(queue) = &self.queue {
            return queue.take_events();
        }
        let mode = if self.held.contains(&true) { MouseMode::Pass } else { MouseMode::Discard };
        let mut events = Vec::from_iter(window.get_mouse_pos(mode).map(|to| Event::MouseMoved(Vec2::from(to).into())));
        for (button, theirs) in
            Button::ALL.into_iter().zip([MouseButton::Left, MouseButton::Middle, MouseButton::Right])
        {
            let is_down = window.get_mouse_down(theirs);
            if std::mem::replace(&mut self.held[button as usize], is_down) != is_down {
                events.push(if is_down { Event::MousePressed(button) } else { Event::MouseReleased(button) });
            }
        }
        let per_notch = if cfg!(windows) { 12.0 } else { 1.0 };
        let turn = window.get_scroll_wheel().map(|turn| Vec2::from(turn).as_dvec2() * -NOTCH / per_notch);
        events.extend(turn.map(Event::MouseWheel));
        events
    }
}
