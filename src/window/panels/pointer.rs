//! Decides whether the mouse is working a panel or the sketch. A drag belongs to whichever it began on.

use glam::DVec2;
use vello_common::kurbo::{Point, Rect};

use super::Panels;
use super::pane::KNOB;
use super::tweaks::dragged;
use crate::api::{Button, Cursor};
use crate::runtime::Event;
use crate::script::{Tweak, TweakValue};
use crate::window::keys::Shortcut;
use crate::window::link::Order;

/// How far the wheel's units scroll.
const SCROLL_PACE: f64 = 0.5;

/// A part of a panel that answers the mouse. Tweaks go by name and controls by index.
#[derive(Clone, PartialEq)]
pub enum Hotspot {
    Nothing,
    Scrollbar,
    Shortcut(Shortcut),
    Timeline,
    Slider {
        index: usize,
        min: f64,
        max: f64,
    },
    /// A button or a checkbox, with what a click sends.
    Control {
        index: usize,
        value: f64,
    },
    Number(String),
    Switch(String),
    Swatch(String),
    Channel {
        name: String,
        channel: usize,
    },
}

/// What an event turned out to mean.
pub enum PanelAction {
    Order(Order),
    Shortcut(Shortcut),
}

#[derive(Default)]
pub struct Pointer {
    /// In pixels.
    position: DVec2,
    held: Vec<Button>,
    /// Whether the latest press was on the panels.
    is_ours: bool,
    is_shifted: bool,
    hovered: Option<Hotspot>,
    drag: Option<Drag>,
}

struct Drag {
    target: Hotspot,
    pane: usize,
    place: Rect,
    from: Point,
    /// The tweak as it was when the drag began.
    tweak: Option<Tweak>,
    is_fine: bool,
}

impl Pointer {
    pub fn lit(&self) -> Option<&Hotspot> {
        self.drag.as_ref().map(|drag| &drag.target).or(self.hovered.as_ref())
    }
}

impl Panels {
    /// Takes any event, with the mouse's place in pixels.
    pub fn route(&mut self, event: Event) -> Option<PanelAction> {
        match &event {
            Event::KeyPressed(key) | Event::KeyReleased(key) => {
                if key.name == "Shift" {
                    self.pointer.is_shifted = matches!(event, Event::KeyPressed(_));
                }
                return Some(PanelAction::Order(Order::Deliver(event)));
            }
            Event::MouseMoved(to) => self.pointer.position = *to,
            _ => {}
        }
        let is_ours = if event == Event::DoubleClicked { self.pointer.is_ours } else { self.has_mouse() };
        match event {
            Event::MousePressed(button) => {
                self.pointer.is_ours = is_ours;
                self.pointer.held.push(button);
            }
            Event::MouseReleased(button) => self.pointer.held.retain(|held| *held != button),
            _ => {}
        }
        let hovered = self.target().filter(|_| is_ours).map(|(.., target)| target);
        self.is_stale |= is_ours || hovered != self.pointer.hovered;
        self.pointer.hovered = hovered;
        match event {
            Event::MouseMoved(to) if !is_ours => {
                Some(PanelAction::Order(Order::Deliver(Event::MouseMoved(to / self.scale))))
            }
            _ if !is_ours => Some(PanelAction::Order(Order::Deliver(event))),
            Event::MousePressed(Button::Left) => self.press(),
            Event::MouseMoved(_) => self.drag().map(PanelAction::Order),
            Event::MouseReleased(Button::Left) => self.release(),
            Event::MouseWheel(turn) => {
                let pane = self.pane_under_mouse()?;
                self.panes[pane].scroll += turn.y * SCROLL_PACE;
                None
            }
            _ => None,
        }
    }

    /// `None` where the sketch decides.
    pub fn cursor(&self) -> Option<Cursor> {
        self.has_mouse().then(|| match self.pointer.lit() {
            Some(Hotspot::Number(_)) => Cursor::Move,
            _ => Cursor::Arrow,
        })
    }

    fn has_mouse(&self) -> bool {
        if !self.pointer.held.is_empty() {
            return self.pointer.is_ours;
        }
        let is_beyond_canvas = self.pointer.position.cmpge(self.canvas_size).any();
        self.pane_under_mouse().is_some() || is_beyond_canvas && self.panes.iter().any(|pane| !pane.area.is_zero_area())
    }

    fn point(&self) -> Point {
        <(f64, f64)>::from(self.pointer.position / self.zoom).into()
    }

    fn pane_under_mouse(&self) -> Option<usize> {
        self.panes.iter().rposition(|pane| pane.area.contains(self.point()))
    }

    fn target(&self) -> Option<(usize, Rect, Hotspot)> {
        let pane = self.pane_under_mouse()?;
        self.panes[pane].target_at(self.point()).map(|(place, target)| (pane, *place, target.clone()))
    }

    fn press(&mut self) -> Option<PanelAction> {
        let (pane, place, target) = self.target()?;
        let tweak = match &target {
            Hotspot::Number(name) | Hotspot::Switch(name) | Hotspot::Channel { name, .. } => {
                self.status.tweaks.iter().find(|tweak| tweak.name == *name).cloned()
            }
            _ => None,
        };
        // Merely clicking a number must not change it.
        let jumps = !matches!(target, Hotspot::Number(_));
        let is_fine = self.pointer.is_shifted;
        self.pointer.drag = Some(Drag { target, pane, place, from: self.point(), tweak, is_fine });
        if jumps { self.drag().map(PanelAction::Order) } else { None }
    }

    fn drag(&mut self) -> Option<Order> {
        let (drag, at) = (self.pointer.drag.as_ref()?, self.point());
        let along = ((at.x - drag.place.x0 - KNOB) / (drag.place.width() - 2.0 * KNOB)).clamp(0.0, 1.0);
        match (&drag.target, &drag.tweak) {
            (Hotspot::Timeline, _) => {
                let (first, last) = self.status.history;
                Some(Order::Seek(first + (last.saturating_sub(first) as f64 * along).round() as u64))
            }
            (&Hotspot::Slider { index, min, max }, _) => {
                Some(Order::Deliver(Event::Control { index, value: min + (max - min) * along }))
            }
            (Hotspot::Number(name), Some(Tweak { live: TweakValue::Number(start), written, .. })) => {
                let Some(TweakValue::Number(written)) = written else { return None };
                let number = dragged(*start, *written, at.x - drag.from.x, drag.is_fine);
                Some(Order::Tweak(name.clone(), TweakValue::Number(number)))
            }
            (Hotspot::Channel { name, channel }, Some(Tweak { live: TweakValue::Color(levels), .. })) => {
                let mut levels = *levels;
                levels[*channel] = (along * 255.0).round() as u8;
                Some(Order::Tweak(name.clone(), TweakValue::Color(levels)))
            }
            (Hotspot::Scrollbar, _) => {
                let pane = &mut self.panes[drag.pane];
                let height = drag.place.height();
                pane.scroll = (at.y - drag.place.y0) / height * (height + pane.overflow) - height / 2.0;
                None
            }
            _ => None,
        }
    }

    /// A click counts if it ends where it began.
    fn release(&mut self) -> Option<PanelAction> {
        let drag = self.pointer.drag.take().filter(|drag| drag.place.contains(self.point()))?;
        match (drag.target, drag.tweak.map(|tweak| tweak.live)) {
            (Hotspot::Shortcut(command), _) => Some(PanelAction::Shortcut(command)),
            (Hotspot::Control { index, value }, _) => {
                Some(PanelAction::Order(Order::Deliver(Event::Control { index, value })))
            }
            (Hotspot::Switch(name), Some(TweakValue::Switch(is_on))) => {
                Some(PanelAction::Order(Order::Tweak(name, TweakValue::Switch(!is_on))))
            }
            (Hotspot::Swatch(name), _) => {
                self.unfolded = Some(name).filter(|name| self.unfolded.as_ref() != Some(name));
                None
            }
            _ => None,
        }
    }
}
