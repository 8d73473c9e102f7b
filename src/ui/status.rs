//! The bar along the bottom: the timeline, and under it the frame, the rate and the seed, or a note.

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use super::notice::prose;
use super::theme::{ACCENT, AMBER, BODY, FAINT, INK, LIT, RAISED, RED};
use crate::api::{Series, Widget};

/// With one line of text.
pub(super) const HEIGHT: f32 = 38.0;
const TIMELINE_HEIGHT: f32 = 18.0;
const MARGIN: f32 = 10.0;
const MOST_NOTE_ROWS: usize = 4;

/// How the sketch stands.
#[derive(Default)]
pub struct Status {
    pub is_paused: bool,
    /// The sketch's `frameCount`.
    pub frame_count: u64,
    /// Frames a second, or `None` while none are drawn.
    pub rate: Option<f64>,
    pub seed: u32,
    /// The place on the timeline, and its two ends.
    pub frame: u64,
    pub history: (u64, u64),
    pub widgets: Vec<Widget>,
    pub plots: Vec<Arc<Series>>,
}

/// A line that the bar shows for a moment.
pub struct Note {
    pub text: String,
    pub is_problem: bool,
}

impl Note {
    pub fn news(text: String) -> Self {
        Self { text, is_problem: false }
    }

    pub fn problem(text: String) -> Self {
        Self { text, is_problem: true }
    }

    /// Returns the height that the bar needs.
    pub(super) fn show(&self, ui: &Ui) -> f32 {
        let line = text_line(ui);
        let mut job = prose(&self.text, if self.is_problem { AMBER } else { ACCENT });
        (job.wrap.max_width, job.wrap.max_rows) = (line.width(), MOST_NOTE_ROWS);
        let text = ui.painter().layout_job(job);
        let further_rows = text.size().y * (1.0 - 1.0 / text.rows.len().max(1) as f32);
        ui.painter().galley(line.min, text, INK);
        HEIGHT + further_rows.ceil()
    }
}

fn text_line(ui: &Ui) -> Rect {
    ui.max_rect().shrink2(vec2(MARGIN, 0.0)).with_min_y(ui.max_rect().top() + TIMELINE_HEIGHT)
}

impl Status {
    /// Frames pass in a sketch that has stopped looping too, but nothing shows of that.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let figures = |it: &Self| (it.is_paused, it.frame_count, it.rate, it.seed, it.progress());
        // A series that is shared is copied before it changes.
        let has_same_plots = self.plots.iter().map(Arc::as_ptr).eq(other.plots.iter().map(Arc::as_ptr));
        figures(self) == figures(other) && self.widgets == other.widgets && has_same_plots
    }

    /// How far along the timeline the frame is, from 0 to 1.
    fn progress(&self) -> f32 {
        let (first, last) = self.history;
        if self.frame < last {
            self.frame.saturating_sub(first) as f32 / last.saturating_sub(first).max(1) as f32
        } else {
            1.0
        }
    }

    /// Returns the frame that the user has dragged to.
    pub(super) fn show_timeline(&self, ui: &Ui) -> Option<u64> {
        let area = ui.max_rect().with_max_y(ui.max_rect().top() + TIMELINE_HEIGHT);
        let response = ui.interact(area, egui::Id::unique("timeline"), Sense::DRAG);
        let track = Rect::from_center_size(area.center() + vec2(0.0, 1.0), vec2(area.width() - 2.0 * MARGIN, 4.0));
        let knob = track.lerp_inside(vec2(self.progress(), 0.5));
        let is_lit = self.is_paused || response.hovered();
        ui.painter().rect_filled(track, 2, RAISED);
        ui.painter().rect_filled(track.with_max_x(knob.x), 2, if is_lit { ACCENT } else { LIT });
        ui.painter().circle_filled(knob, if is_lit { 6.0 } else { 4.0 }, if is_lit { INK } else { FAINT });
        let pointer = response.interact_pointer_pos()?;
        let along = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0);
        let (first, last) = self.history;
        Some(first + (last.saturating_sub(first) as f32 * along).round() as u64)
            .filter(|frame| *frame != self.frame || !self.is_paused)
    }

    pub(super) fn show_figures(&self, ui: &Ui, is_recording: bool) {
        let line = text_line(ui);
        let mut left = line.left();
        let mut write = |text: &str, color: Color32, least_width: f32| {
            let written = ui.painter().text(pos2(left, line.top()), Align2::LEFT_TOP, text, BODY, color);
            left += written.width().max(least_width) + MARGIN;
        };
        write(&format!("frame {}", self.frame_count), INK, 74.0);
        match self.rate {
            _ if self.is_paused => write("paused", AMBER, 48.0),
            Some(rate) => write(&format!("{rate:.*} fps", usize::from(rate < 9.95)), FAINT, 48.0),
            None => write("still", FAINT, 48.0),
        }
        if is_recording {
            write("● GIF", RED, 0.0);
        }
        ui.painter().text(line.right_top(), Align2::RIGHT_TOP, format!("seed {}", self.seed), BODY, FAINT);
    }
}
