//! Lays an error over a copy of the picture.

use crate::canvas::{Canvas, CanvasError, Color, Frame, HorizontalAlign, VerticalAlign};
use crate::diagnostic::{Diagnostic, Place, Severity};

const BACKDROP: Color = Color::rgb(52, 55, 66);
const PANEL: Color = Color::rgba(24, 25, 32, 240);
const ERROR: Color = Color::rgb(255, 112, 112);
const WARNING: Color = Color::rgb(255, 200, 97);
const CODE: Color = Color::rgb(176, 182, 200);
const HINT: Color = Color::rgb(150, 220, 170);
/// The window's size for a sketch that has never had a canvas.
const EMPTY_SIZE: (u32, u32) = (560, 280);
const LEADING: f64 = 1.3;

struct Row {
    text: String,
    color: Color,
    /// The characters to underline: the first one, and how many.
    marked: Option<(usize, usize)>,
}

/// `frame` with a panel along its bottom edge. What matters least is left out of a small one.
pub fn draw(frame: Option<&Frame>, scale: f64, notice: &Diagnostic) -> Result<Frame, CanvasError> {
    // Text does not shrink with a picture that is scaled down.
    let scale = scale.max(1.0);
    let mut canvas = match frame {
        Some(frame) => Canvas::from_frame(frame, scale)?,
        None => Canvas::new(EMPTY_SIZE.0, EMPTY_SIZE.1, scale.min(2.0))?,
    };
    if frame.is_none() {
        canvas.background(BACKDROP);
    }
    let (width, height) = (f64::from(canvas.width()), f64::from(canvas.height()));
    let size = (width / 24.0).min(height / 10.0).clamp(10.0, 15.0).round();
    let (margin, row_height) = (if size > 10.0 { size - 2.0 } else { 4.0 }, (size * LEADING).round());
    let accent = if notice.severity == Severity::Error { ERROR } else { WARNING };
    canvas.text_size(size);
    canvas.text_align(HorizontalAlign::Left, VerticalAlign::Top);
    canvas.no_stroke();

    let mut rows = rows(&mut canvas, notice, width - 2.0 * margin, accent);
    rows.truncate((((height - 2.0 * margin) / row_height) as usize).max(1));
    let top = (height - 2.0 * margin - rows.len() as f64 * row_height).max(0.0);
    canvas.fill(PANEL);
    canvas.rect(0.0, top, width + 1.0, height + 1.0);
    canvas.fill(accent);
    canvas.rect(0.0, top, width + 1.0, 2.0);
    for (index, row) in rows.iter().enumerate() {
        let y = top + margin + 2.0 + index as f64 * row_height;
        canvas.fill(row.color);
        canvas.text(&row.text, margin, y);
        if let Some((first, count)) = row.marked {
            let [left, right] =
                [first, first + count].map(|end| canvas.font_width(&row.text.chars().take(end).collect::<String>()));
            canvas.fill(accent);
            canvas.rect(margin + left, y + size, (right - left).max(size / 2.0), 2.0);
        }
    }
    Ok(canvas.end_frame().wait())
}

fn rows(canvas: &mut Canvas, notice: &Diagnostic, width: f64, accent: Color) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Some(place) = &notice.place {
        rows.push(Row { text: heading(canvas, place, width), color: accent, marked: None });
    }
    rows.extend(paragraph(canvas, &notice.message, width, Color::WHITE));
    rows.extend(notice.place.as_ref().map(|place| source_row(canvas, place, width)));
    for (text, color) in notice.hint.iter().map(|hint| (hint, HINT)).chain(notice.calls.iter().map(|call| (call, CODE)))
    {
        rows.extend(paragraph(canvas, text, width, color));
    }
    rows
}

fn paragraph(canvas: &mut Canvas, text: &str, width: f64, color: Color) -> Vec<Row> {
    let mut lines = Vec::new();
    text.lines().for_each(|line| canvas.wrap(line, width, &mut lines));
    lines.into_iter().map(|line| Row { text: line.to_owned(), color, marked: None }).collect()
}

/// The fullest way to name the place that fits.
fn heading(canvas: &mut Canvas, place: &Place, width: f64) -> String {
    let file = place.file.rsplit(['/', '\\']).next().unwrap_or_default();
    let forms =
        [place.to_string(), format!("{file}:{}:{}", place.line, place.column), format!("{file}:{}", place.line)];
    forms.into_iter().find(|form| canvas.font_width(form) <= width).unwrap_or_else(|| format!("line {}", place.line))
}

/// As much of the line as fits round the place.
fn source_row(canvas: &mut Canvas, place: &Place, width: f64) -> Row {
    let mut characters = 120;
    loop {
        let (line, marker) = place.excerpt(characters);
        let text = line.trim_start();
        if characters <= 8 || canvas.font_width(text) <= width {
            let indent = line.chars().count() - text.chars().count();
            let count = marker.trim_start().len();
            let marked = Some(((marker.len() - count).saturating_sub(indent), count));
            return Row { text: text.to_owned(), color: CODE, marked };
        }
        characters -= 2;
    }
}
