//! What the sketch has printed, and what has been said about it.

use std::collections::VecDeque;

use egui::text::LayoutJob;
use egui::{Align, Align2, Button, Layout, RichText, ScrollArea, Ui, pos2, vec2};

use super::notice::prose;
use super::theme::{self, AMBER, CODE, FAINT, INK, RAISED, RED, SMALL};
use crate::diagnostic::{Diagnostic, Severity};

const MOST_LINES: usize = 1000;
/// Of one line. The terminal has the rest.
const MOST_CHARACTERS: usize = 1000;
/// The room on the right for the number of repeats.
const COUNT_WIDTH: f32 = 56.0;
const LINE_GAP: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LineKind {
    Printed,
    News,
    Warning,
    Error,
}

struct Line {
    kind: LineKind,
    text: String,
    count: u64,
    /// At the console's present width, once known.
    height: Option<f32>,
}

/// Keeps the latest lines. One that repeats the line before it is counted instead.
#[derive(Default)]
pub struct Console {
    lines: VecDeque<Line>,
    width: f32,
    pub(super) has_unread_warning: bool,
}

impl Console {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn push(&mut self, kind: LineKind, text: &str) {
        let text = match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        self.add(Line { kind, text, count: 1, height: None });
    }

    pub fn push_diagnostic(&mut self, diagnostic: &Diagnostic) {
        let kind = if diagnostic.severity == Severity::Error { LineKind::Error } else { LineKind::Warning };
        let place = diagnostic.place.as_ref().map(|place| format!("{}:{}: ", place.file, place.line));
        let hint = diagnostic.hint.as_deref().unwrap_or_default();
        self.push(kind, format!("{}{} {hint}", place.unwrap_or_default(), diagnostic.message).trim_end());
    }

    pub(super) fn append(&mut self, newer: Self) {
        newer.lines.into_iter().for_each(|line| self.add(line));
    }

    pub(super) fn latest_warning(&self) -> Option<&str> {
        self.lines.iter().rfind(|line| line.kind == LineKind::Warning).map(|line| line.text.as_str())
    }

    fn add(&mut self, line: Line) {
        self.has_unread_warning |= line.kind == LineKind::Warning;
        match self.lines.back_mut() {
            Some(last) if (last.kind, &last.text) == (line.kind, &line.text) => last.count += line.count,
            _ => self.lines.push_back(line),
        }
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        self.has_unread_warning = false;
        ui.horizontal(|ui| {
            ui.label(theme::title("Console"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !self.is_empty() && ui.add(Button::new("Clear").frame_when_inactive(false)).clicked() {
                    self.lines.clear();
                }
            });
        });
        if self.is_empty() {
            ui.label(RichText::new("What the sketch prints shows here, and so do warnings.").weak());
            return;
        }
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| self.show_lines(ui));
    }

    /// Only lines that are new or in view are laid out.
    fn show_lines(&mut self, ui: &mut Ui) {
        let area = ui.available_rect_before_wrap();
        if std::mem::replace(&mut self.width, area.width()) != area.width() {
            self.lines.iter_mut().for_each(|line| line.height = None);
        }
        let painter = ui.painter();
        let lay_out = |line: &Line| painter.layout_job(line.job((area.width() - COUNT_WIDTH).max(COUNT_WIDTH)));
        let mut top = area.top();
        for line in &mut self.lines {
            let height = line.height.unwrap_or_else(|| lay_out(line).size().y);
            line.height = Some(height);
            if top + height >= ui.clip_rect().top() && top <= ui.clip_rect().bottom() {
                painter.galley(pos2(area.left(), top), lay_out(line), INK);
                if line.count > 1 {
                    let count = painter.layout_no_wrap(format!("×{}", line.count), SMALL, INK);
                    let place = Align2::RIGHT_TOP.anchor_size(pos2(area.right() - 14.0, top + 1.0), count.size());
                    painter.rect_filled(place.expand2(vec2(5.0, 1.0)), 7, RAISED);
                    painter.galley(place.min, count, INK);
                }
            }
            top += height + LINE_GAP;
        }
        ui.allocate_space(vec2(area.width(), top - area.top()));
    }
}

impl Line {
    fn job(&self, width: f32) -> LayoutJob {
        let mut job = match self.kind {
            LineKind::Printed => LayoutJob::simple(self.text.clone(), CODE, INK, width),
            LineKind::News => prose(&self.text, FAINT),
            LineKind::Warning => prose(&self.text, AMBER),
            LineKind::Error => prose(&self.text, RED),
        };
        job.wrap.max_width = width;
        job
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_folded_across_batches() {
        let (mut console, mut batch) = (Console::default(), Console::default());
        ["a", "b", "b"].iter().for_each(|text| console.push(LineKind::Printed, text));
        ["b", "b", "a"].iter().for_each(|text| batch.push(LineKind::Printed, text));
        console.append(batch);
        let lines: Vec<_> = console.lines.iter().map(|line| (line.text.as_str(), line.count)).collect();
        assert_eq!(lines, [("a", 1), ("b", 4), ("a", 1)]);
    }

    #[test]
    fn only_the_start_of_the_latest_lines_is_kept() {
        let mut console = Console::default();
        (0..2 * MOST_LINES).for_each(|index| console.push(LineKind::Printed, &format!("{index} {}", "é".repeat(2000))));
        assert_eq!(console.lines.len(), MOST_LINES);
        assert!(console.lines[0].text.starts_with(&format!("{MOST_LINES} ")));
        assert_eq!(console.lines[0].text.chars().count(), MOST_CHARACTERS + 1);
    }
}
