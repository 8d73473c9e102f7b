//! Paints charts on a canvas, on an opaque card so that they can be read over anything.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::Series;
use super::chart::{self, Area, COLORS, FONT_SIZE, Ink, Mark};
use crate::canvas::{
    Blend, Canvas, Color, HorizontalAlign, ShapeMode, StrokeCap, StrokeJoin, TextPlace, TextStyle, VerticalAlign,
};

const SERIES_COLORS: [Color; COLORS] = [
    Color::rgb(24, 108, 204),
    Color::rgb(222, 110, 0),
    Color::rgb(24, 144, 72),
    Color::rgb(208, 44, 56),
    Color::rgb(132, 80, 204),
    Color::rgb(0, 152, 164),
    Color::rgb(212, 76, 164),
    Color::rgb(150, 140, 0),
    Color::rgb(128, 80, 48),
    Color::rgb(48, 52, 64),
];

fn color_of(ink: Ink) -> Color {
    match ink {
        Ink::Grid => Color::gray(228),
        Ink::Axis => Color::gray(160),
        Ink::Faint => Color::gray(96),
        Ink::Text => Color::gray(24),
        Ink::Series(color) => SERIES_COLORS[color],
    }
}

/// The transform and the clip apply. The rest of the style does not, and is left as it was.
pub(super) fn paint(canvas: &mut Canvas, [x, y, width, height]: [f64; 4], series: &[Arc<Series>]) {
    let sketch_style = canvas.style().clone();
    canvas.erase(None);
    canvas.blend_mode(Blend::Normal);
    let style = canvas.style_mut();
    (style.rect_mode, style.ellipse_mode, style.text) = (ShapeMode::Corner, ShapeMode::Center, TextStyle::default());
    canvas.text_size(FONT_SIZE);
    canvas.stroke_cap(StrokeCap::Butt);
    canvas.stroke_join(StrokeJoin::Bevel);

    // The border is a card under the card, so that it stays inside the rectangle.
    fill_with(canvas, color_of(Ink::Axis));
    canvas.rect(x, y, width, height);
    let (corner, opposite) = (dvec2(x, y), dvec2(x + width, y + height));
    let card = Area { min: corner.min(opposite), max: corner.max(opposite) }.shrunk(DVec2::ONE);
    let has_room =
        corner.is_finite() && opposite.is_finite() && card.size().is_finite() && card.size().min_element() > 0.0;
    if has_room && !canvas.discards_drawing() {
        fill_with(canvas, Color::WHITE);
        canvas.rect(card.min.x, card.min.y, card.size().x, card.size().y);
        for mark in chart::lay_out(series, card, &mut |text| canvas.font_width(text)) {
            paint_mark(canvas, mark);
        }
    }
    *canvas.style_mut() = sketch_style;
}

fn paint_mark(canvas: &mut Canvas, mark: Mark) {
    match mark {
        Mark::Line { points, weight, ink } => {
            canvas.stroke(color_of(ink));
            canvas.stroke_weight(weight);
            canvas.polyline(&points);
        }
        Mark::Dot { centre, radius, ink } => {
            fill_with(canvas, color_of(ink));
            canvas.circle(centre.x, centre.y, 2.0 * radius);
        }
        Mark::Text { text, left_middle, ink } => {
            fill_with(canvas, color_of(ink));
            canvas.text_align(HorizontalAlign::Left, VerticalAlign::Center);
            canvas.text_at(&text, TextPlace { at: left_middle, width: None, height: None });
        }
    }
}

fn fill_with(canvas: &mut Canvas, color: Color) {
    canvas.no_stroke();
    canvas.fill(color);
}
