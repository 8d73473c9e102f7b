//! The bar along the bottom: the timeline while paused, the status line and the latest note.

use vello_common::kurbo::{Point, Rect};

use super::pane::{ACCENT, AMBER, DEEP, FAINT, INK, LINE, MARGIN, Pane, RED, ROW};
use super::pointer::Hotspot;
use crate::canvas::{CanvasError, HorizontalAlign};
use crate::window::keys::Shortcut;
use crate::window::link::{Note, Status};

pub const LEAST_WIDTH: f64 = 360.0;
const TIMELINE: f64 = 32.0;
const BUTTON: f64 = 28.0;

pub struct Bar<'a> {
    pub status: &'a Status,
    pub seed: u32,
    pub is_recording: bool,
    pub note: Option<&'a Note>,
}

impl Bar<'_> {
    fn note_lines(&self, pane: &mut Pane, width: f64) -> Vec<String> {
        let mut lines = self.note.map(|note| pane.wrap(&note.text, width - 2.0 * MARGIN)).unwrap_or_default();
        lines.truncate(4);
        lines
    }

    fn line_top(&self) -> f64 {
        if self.status.is_paused { TIMELINE } else { 0.0 }
    }

    pub fn height(&self, pane: &mut Pane, width: f64) -> f64 {
        let lines = self.note_lines(pane, width).len();
        self.line_top() + ROW + if lines == 0 { 0.0 } else { lines as f64 * LINE + 6.0 }
    }

    pub fn draw(&self, pane: &mut Pane, area: Rect) -> Result<(), CanvasError> {
        pane.begin(area, 0.0, DEEP)?;
        if self.status.is_paused {
            self.timeline(pane, area.width());
        }
        let line = Rect::new(MARGIN, self.line_top(), area.width() - MARGIN, self.line_top() + ROW);
        self.status_line(pane, line);
        let lines = self.note_lines(pane, area.width());
        let color = if self.note.is_some_and(|note| note.is_problem) { RED } else { ACCENT };
        pane.paragraph(&lines, Rect { y0: line.y1, ..line }, color);
        pane.finish();
        Ok(())
    }

    fn timeline(&self, pane: &mut Pane, width: f64) {
        let mut place = Rect::new(MARGIN, 8.0, MARGIN + BUTTON, TIMELINE);
        for (command, facing) in [(Shortcut::StepBack, -1.0), (Shortcut::Pause, 1.0), (Shortcut::StepForward, 1.0)] {
            pane.button(place, Hotspot::Shortcut(command));
            let Point { x, y } = place.center();
            if command == Shortcut::Pause {
                pane.polygon(place.center(), &[(-4.0, -6.0), (6.0, 0.0), (-4.0, 6.0)], ACCENT);
            } else {
                pane.polygon(place.center(), &[(-5.0 * facing, -5.0), (2.0 * facing, 0.0), (-5.0 * facing, 5.0)], INK);
                pane.fill(Rect::from_center_size((x + 4.0 * facing, y), (2.0, 10.0)), 0.0, INK);
            }
            place = place.with_origin((place.x1 + 4.0, place.y0));
        }
        let Status { frame, history: (first, last), .. } = *self.status;
        let fraction = if last > first { frame.saturating_sub(first) as f64 / (last - first) as f64 } else { 1.0 };
        pane.slider(Rect { x1: width - MARGIN, ..place }, fraction, ACCENT, Hotspot::Timeline);
    }

    fn status_line(&self, pane: &mut Pane, mut line: Rect) {
        let (rate, rate_color) = match self.status.rate {
            _ if self.status.is_paused => ("paused".to_owned(), AMBER),
            Some(rate) => (format!("{rate:.*} fps", usize::from(rate < 9.95)), INK),
            None => ("still".to_owned(), FAINT),
        };
        let (remark, remark_color) = if self.is_recording { ("● GIF", RED) } else { ("F1 keys", FAINT) };
        let parts = [
            (format!("frame {}", self.status.frame_count), INK, 76.0),
            (rate, rate_color, 48.0),
            (format!("seed {}", self.seed), INK, 0.0),
        ];
        for (text, color, least_width) in parts {
            pane.text(&text, line, color);
            line.x0 += pane.width_of(&text).max(least_width) + MARGIN;
        }
        pane.label(remark, line, HorizontalAlign::Right, remark_color);
    }
}
