//! The panel that shows what the sketch plots.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Pos2, Stroke, Ui, pos2};
use glam::{DVec2, dvec2};

use super::theme::{ACCENT, AMBER, FAINT, GREEN, INK, RAISED, RED};
use crate::api::Series;
use crate::api::chart::{self, Area, COLORS, FONT_SIZE, Ink, Mark};

pub(super) const HEIGHT: f32 = 200.0;
const FONT: FontId = FontId::proportional(FONT_SIZE as f32);
/// The hues that `drawPlots` has, but light enough for a dark panel.
const SERIES_COLORS: [Color32; COLORS] = [
    ACCENT,
    AMBER,
    GREEN,
    RED,
    Color32::from_rgb(188, 150, 255),
    Color32::from_rgb(70, 214, 222),
    Color32::from_rgb(255, 146, 214),
    Color32::from_rgb(206, 210, 70),
    Color32::from_rgb(196, 146, 112),
    INK,
];

fn color_of(ink: Ink) -> Color32 {
    match ink {
        Ink::Grid => RAISED,
        Ink::Axis => Color32::from_rgb(100, 105, 122),
        Ink::Faint => FAINT,
        Ink::Text => INK,
        Ink::Series(color) => SERIES_COLORS[color],
    }
}

pub(super) fn show(ui: &Ui, series: &[Arc<Series>]) {
    let (painter, inside) = (ui.painter(), ui.max_rect().shrink(4.0));
    let [min, max] = [inside.min, inside.max].map(|corner| dvec2(corner.x.into(), corner.y.into()));
    let mut width_of = |text: &str| f64::from(painter.layout_no_wrap(text.to_owned(), FONT, INK).size().x);
    for mark in chart::lay_out(series, Area { min, max }, &mut width_of) {
        match mark {
            Mark::Line { points, weight, ink } => {
                painter.line(points.into_iter().map(position).collect(), Stroke::new(weight as f32, color_of(ink)));
            }
            Mark::Dot { centre, radius, ink } => {
                painter.circle_filled(position(centre), radius as f32, color_of(ink));
            }
            Mark::Text { text, left_middle, ink } => {
                painter.text(position(left_middle), Align2::LEFT_CENTER, text, FONT, color_of(ink));
            }
        }
    }
}

fn position(point: DVec2) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}
