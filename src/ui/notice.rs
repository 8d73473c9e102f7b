//! An error, with its line of code.

use egui::text::LayoutJob;
use egui::{Color32, Frame, Label, RichText, Stroke, TextFormat, Ui};

use super::theme::{self, AMBER, BODY, CODE, DEEP, FAINT, GREEN, INK, RED};
use crate::diagnostic::{Diagnostic, Place, Severity};

pub(super) fn color_of(notice: &Diagnostic) -> Color32 {
    if notice.severity == Severity::Error { RED } else { AMBER }
}

pub(super) fn show(ui: &mut Ui, notice: &Diagnostic) {
    let color = color_of(notice);
    let kind = if notice.severity == Severity::Error { "Error" } else { "Warning" };
    let heading = match &notice.place {
        Some(place) => format!("{kind} in {}, line {}", place.file, place.line),
        None => kind.to_owned(),
    };
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.label(RichText::new(heading).font(theme::bold(13.0)).color(color));
    ui.label(prose(&notice.message, INK));
    if let Some(place) = &notice.place {
        Frame::new().fill(DEEP).corner_radius(4).inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let letter_width = ui.fonts_mut(|fonts| fonts.glyph_width(&CODE, 'm'));
            ui.add(Label::new(source_line(place, (ui.available_width() / letter_width) as usize, color)).extend());
        });
    }
    notice.hint.iter().for_each(|hint| _ = ui.label(prose(hint, GREEN)));
    if !notice.calls.is_empty() {
        ui.label(prose(&notice.calls.join("\n"), FAINT));
    }
}

/// As much of the line as `columns` holds, with the place marked.
fn source_line(place: &Place, columns: usize, color: Color32) -> LayoutJob {
    let number = format!("{}  ", place.line);
    let (line, marker) = place.excerpt(columns.saturating_sub(number.len() + 2).max(8));
    let start = marker.len() - marker.trim_start().len();
    // A place may lie just past the end of its line.
    let letters = || line.chars().chain([' ']);
    let before: String = letters().take(start).collect();
    let marked: String = letters().take(marker.len()).skip(start).collect();
    let mut job = LayoutJob::default();
    job.append(&number, 0.0, TextFormat::simple(CODE, FAINT));
    job.append(before.trim_start(), 0.0, TextFormat::simple(CODE, INK));
    job.append(&marked, 0.0, TextFormat { underline: Stroke::new(1.5, color), ..TextFormat::simple(CODE, color) });
    job.append(&letters().skip(marker.len()).collect::<String>(), 0.0, TextFormat::simple(CODE, INK));
    job
}

/// A message, with what stands between backticks set as code.
pub(super) fn prose(text: &str, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (piece, is_code) in pieces(text) {
        let format = TextFormat::simple(if is_code { CODE } else { BODY }, color);
        let background = if is_code { Color32::from_white_alpha(14) } else { Color32::TRANSPARENT };
        job.append(piece, 0.0, TextFormat { background, valign: egui::Align::Center, ..format });
    }
    job
}

/// Each with whether it is code. A backtick with no partner is only a character.
fn pieces(mut text: &str) -> Vec<(&str, bool)> {
    let mut pieces = Vec::new();
    while let Some((words, rest)) = text.split_once('`')
        && let Some((code, rest)) = rest.split_once('`')
    {
        pieces.extend([(words, false), (code, true)]);
        text = rest;
    }
    pieces.push((text, false));
    pieces
}

#[cfg(test)]
mod tests {
    use super::pieces;

    #[test]
    fn backticks_mark_code_and_are_not_shown() {
        assert_eq!(pieces("Try `é + 1`."), [("Try ", false), ("é + 1", true), (".", false)]);
        assert_eq!(pieces("`a` lacks a `"), [("", false), ("a", true), (" lacks a `", false)]);
    }
}
