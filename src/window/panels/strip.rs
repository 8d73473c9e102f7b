//! The sketch's own sliders, buttons, checkboxes and paragraphs, under the canvas.

use vello_common::kurbo::{Rect, Vec2};

use super::pane::{ACCENT, DEEP, FAINT, INK, LINE, LIT, MARGIN, PAPER, Pane, RAISED, ROW, brief};
use super::pointer::Hotspot;
use crate::api::{Look, Widget};
use crate::canvas::{CanvasError, HorizontalAlign};

pub const LEAST_WIDTH: f64 = 220.0;
/// A taller strip scrolls.
pub const MOST_HEIGHT: f64 = 260.0;
const GAP: f64 = 6.0;
const TRACK: f64 = 140.0;
const READOUT: f64 = 56.0;
const BOX: f64 = 16.0;
const TICK: [(f64, f64); 6] = [(-5.0, 0.5), (-3.5, -1.0), (-1.5, 1.0), (3.5, -4.0), (5.0, -2.5), (-1.5, 4.0)];

pub struct Strip<'a> {
    placed: Vec<(&'a Widget, Rect)>,
    pub height: f64,
}

impl<'a> Strip<'a> {
    /// Controls flow like words, and a paragraph has lines of its own.
    pub fn lay_out(pane: &mut Pane, widgets: &'a [Widget], width: f64) -> Self {
        let full = width - 2.0 * MARGIN;
        let mut placed: Vec<(&Widget, Rect)> = Vec::new();
        for widget in widgets {
            let (wanted, height) = match &widget.look {
                Look::Slider { .. } => (TRACK + READOUT, ROW),
                Look::Button { label } => (pane.width_of(label) + 2.0 * MARGIN, ROW),
                Look::Checkbox { label, .. } => (BOX + GAP + pane.width_of(label), ROW),
                Look::Text(text) | Look::Span(text) => (full, pane.wrap(text, full).len().max(1) as f64 * LINE),
                _ => continue,
            };
            let origin = match placed.last() {
                None => (MARGIN, GAP),
                Some((_, last)) if last.x1 + MARGIN + wanted <= width - MARGIN => (last.x1 + MARGIN, last.y0),
                Some((_, last)) => (MARGIN, last.y1 + GAP),
            };
            placed.push((widget, Rect::from_origin_size(origin, (wanted.min(full), height))));
        }
        Self { height: placed.last().map_or(0.0, |(_, last)| last.y1 + GAP), placed }
    }

    pub fn draw(&self, pane: &mut Pane, area: Rect) -> Result<(), CanvasError> {
        pane.begin(area, self.height, PAPER)?;
        for &(Widget { index, look, .. }, place) in &self.placed {
            let place = place - Vec2::new(0.0, pane.scroll);
            if place.y1 > 0.0 && place.y0 < area.height() {
                draw_widget(pane, *index, look, place);
            }
        }
        pane.finish();
        Ok(())
    }
}

fn draw_widget(pane: &mut Pane, index: usize, look: &Look, place: Rect) {
    match *look {
        Look::Slider { min, max, value, .. } => {
            let track = Rect { x1: place.x1 - READOUT, ..place };
            pane.slider(track, (value - min) / (max - min), ACCENT, Hotspot::Slider { index, min, max });
            pane.text(&brief(value), Rect { x0: track.x1 + 2.0, ..place }, FAINT);
        }
        Look::Button { ref label } => {
            pane.button(place, Hotspot::Control { index, value: 1.0 });
            pane.label(label, place, HorizontalAlign::Center, INK);
        }
        Look::Checkbox { ref label, checked } => {
            let is_lit = pane.offer(place, Hotspot::Control { index, value: f64::from(!checked) });
            let square = Rect::from_center_size((place.x0 + BOX / 2.0, place.center().y), (BOX, BOX));
            if checked {
                pane.fill(square, 4.0, ACCENT);
                pane.polygon(square.center(), &TICK, DEEP);
            } else {
                pane.fill(square, 4.0, FAINT);
                pane.fill(square.inset(-1.0), 3.0, if is_lit { LIT } else { RAISED });
            }
            pane.text(label, Rect { x0: square.x1 + GAP, ..place }, INK);
        }
        Look::Text(ref text) | Look::Span(ref text) => {
            let lines = pane.wrap(text, place.width());
            pane.paragraph(&lines, place, INK);
        }
        _ => {}
    }
}
