//! Places controls in rows, as words flow in a paragraph.

use std::collections::BTreeMap;

use egui::{Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::widgets::{self, text_size};
use crate::api::{Look, Widget};

pub const ROW: f32 = 24.0;
/// The length of a slider, and the shorter ones that it takes to save rows.
pub const TRACK: f32 = 130.0;
const TRACKS: [f32; 3] = [TRACK, 100.0, 80.0];
const ROW_GAP: f32 = 6.0;
/// Between a label and its control, and between the buttons of one radio group.
const NEAR: f32 = 8.0;
const APART: f32 = 16.0;
/// A slider or a field shrinks to this to stay beside its label.
const LEAST_WIDTH: f32 = 110.0;

/// A control, or one button of a radio group.
#[derive(Clone)]
pub struct Piece<'a> {
    pub widget: &'a Widget,
    /// Which of a radio group's buttons it is.
    pub part: usize,
    pub area: Rect,
    /// The length that it has if it is a slider.
    pub track: f32,
}

/// Pieces that are placed from the origin, and the height that they take.
type Arrangement<'a> = (Vec<Piece<'a>>, f32);

#[derive(Default)]
pub struct Flow {
    /// By control, a span's words without their numbers, and the widest that it has been with those words.
    /// A span that shows a changing number would otherwise shake the controls after it.
    spans: BTreeMap<usize, (String, f32)>,
}

impl Flow {
    pub fn lay_out<'a>(&mut self, ui: &Ui, widgets: &'a [Widget], width: f32) -> Arrangement<'a> {
        let measured = self.measure(ui, widgets, width);
        let plain = arrange(measured.clone(), TRACK, false, width);
        if plain.1 <= ROW || !widgets.iter().any(|widget| matches!(widget.look, Look::Slider { .. })) {
            return plain;
        }
        // Columns look best, and long sliders work best. Both give way to save a third row or a later one.
        let styles = [true, false].into_iter().flat_map(|in_columns| TRACKS.map(|track| (track, in_columns)));
        let tried = styles.map(|(track, in_columns)| arrange(measured.clone(), track, in_columns, width));
        tried.min_by_key(|(_, height)| height.max(2.0 * ROW + ROW_GAP) as u32).unwrap_or(plain)
    }

    fn measure<'a>(&mut self, ui: &Ui, widgets: &'a [Widget], width: f32) -> Vec<Piece<'a>> {
        let mut earlier = std::mem::take(&mut self.spans);
        let mut pieces = Vec::new();
        for widget in widgets {
            let mut add = |part, size: Vec2| {
                let area = Rect::from_min_size(Pos2::ZERO, vec2(size.x.min(width), size.y));
                pieces.push(Piece { widget, part, area, track: TRACK });
            };
            match &widget.look {
                Look::Text(text) if text.trim().is_empty() => add(0, vec2(width, 0.0)),
                Look::Text(text) => add(0, vec2(width, text_size(ui, text, width).y + 4.0)),
                Look::Span(text) => {
                    let size = text_size(ui, text, width);
                    let words = text.replace(|it: char| it.is_ascii_digit() || ".-".contains(it), "");
                    let before = earlier.remove(&widget.index).filter(|before| before.0 == words);
                    let widest = before.map_or(size.x, |before| before.1.max(size.x));
                    self.spans.insert(widget.index, (words, widest));
                    add(0, vec2(widest, size.y.max(ROW)));
                }
                Look::Radio(choices) => {
                    for (part, option) in choices.options.iter().enumerate() {
                        add(part, vec2(widgets::ticked_width(ui, &option.label), ROW));
                    }
                }
                look => add(0, vec2(widgets::width(ui, look), ROW)),
            }
        }
        pieces
    }
}

fn arrange(mut pieces: Vec<Piece>, track: f32, in_columns: bool, width: f32) -> Arrangement {
    for piece in pieces.iter_mut().filter(|piece| matches!(piece.widget.look, Look::Slider { .. })) {
        piece.area.set_width((piece.area.width() + track - TRACK).max(track.min(width)));
        piece.track = track;
    }
    if in_columns {
        align_sliders(&mut pieces);
    }
    let height = place(&mut pieces, width);
    (pieces, height)
}

/// Whether two neighbours should share a row.
fn belong_together(first: &Piece, second: &Piece) -> bool {
    match (&first.widget.look, &second.widget.look) {
        (_, Look::Text(_) | Look::Span(_)) => false,
        (Look::Span(label), _) => !label.ends_with('\n'),
        _ => first.widget.index == second.widget.index,
    }
}

/// Gives all labelled sliders one width, so that they form columns.
fn align_sliders(pieces: &mut [Piece]) {
    let is_labelled_slider = |at: &usize| {
        matches!(pieces[*at].widget.look, Look::Slider { .. }) && belong_together(&pieces[at - 1], &pieces[*at])
    };
    let sliders: Vec<_> = (1..pieces.len()).filter(is_labelled_slider).collect();
    for back in [0, 1] {
        let widest = sliders.iter().map(|at| pieces[at - back].area.width()).fold(0.0, f32::max);
        sliders.iter().for_each(|at| pieces[at - back].area.set_width(widest));
    }
}

/// Moves the pieces into rows, and returns the height of them all.
fn place(pieces: &mut [Piece], width: f32) -> f32 {
    let mut cursor = Cursor::default();
    for group in pieces.chunk_by_mut(belong_together) {
        let span = if let Look::Span(text) = &group[0].widget.look { text.as_str() } else { "" };
        let wanted = group.iter().map(|piece| piece.area.width() + NEAR).sum::<f32>() - NEAR;
        if cursor.x + wanted > width || span.starts_with('\n') {
            cursor.break_row();
        }
        for piece in group {
            let (mut size, room) = (piece.area.size(), width - cursor.x);
            if size.x > room {
                match piece.widget.look {
                    Look::Slider { .. } | Look::Field { .. } | Look::Menu(_) if room >= LEAST_WIDTH => size.x = room,
                    _ => cursor.break_row(),
                }
            }
            piece.area = Rect::from_min_size(pos2(cursor.x, cursor.y), size);
            if size.x > 0.0 && size.y > 0.0 {
                (cursor.x, cursor.bottom) = (piece.area.right() + NEAR, cursor.bottom.max(piece.area.bottom()));
            }
        }
        if span.ends_with('\n') {
            cursor.break_row();
        } else if cursor.x > 0.0 {
            cursor.x += APART - NEAR;
        }
    }
    cursor.bottom
}

/// Where the next piece goes.
#[derive(Default)]
struct Cursor {
    x: f32,
    y: f32,
    /// Of all that has been placed.
    bottom: f32,
}

impl Cursor {
    fn break_row(&mut self) {
        if self.x > 0.0 {
            (self.x, self.y) = (0.0, self.bottom + ROW_GAP);
        }
    }
}
