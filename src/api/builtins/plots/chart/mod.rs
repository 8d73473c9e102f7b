//! Lays series out as charts: lines, dots and text, which a canvas or a panel then paints in its own colours.

mod axis;
mod graph;
mod grouping;
mod legend;

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::Series;

pub const FONT_SIZE: f64 = 11.0;
/// How many colours a painter has for series.
pub const COLORS: usize = 10;
/// The height of a line of text.
const ROW: f64 = 14.0;
/// Round each chart.
const MARGIN: DVec2 = dvec2(6.0, 3.0);
/// The width that a chart would like for each unit of its height.
const PROPORTION: f64 = 1.6;

/// What a colour is for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ink {
    Grid,
    Axis,
    Faint,
    Text,
    /// Less than [`COLORS`].
    Series(usize),
}

#[derive(Clone, PartialEq, Debug)]
pub enum Mark {
    Line { points: Vec<DVec2>, weight: f64, ink: Ink },
    Dot { centre: DVec2, radius: f64, ink: Ink },
    Text { text: String, left_middle: DVec2, ink: Ink },
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn shrunk(self, margin: DVec2) -> Self {
        Self { min: self.min + margin, max: self.max - margin }
    }
}

/// The marks so far, and a way to measure text.
struct Sheet<'a> {
    marks: Vec<Mark>,
    width_of: &'a mut dyn FnMut(&str) -> f64,
}

impl Sheet<'_> {
    fn width(&mut self, text: &str) -> f64 {
        (self.width_of)(text)
    }

    fn text(&mut self, text: String, left_middle: DVec2, ink: Ink) {
        self.marks.push(Mark::Text { text, left_middle: left_middle.round(), ink });
    }

    fn line(&mut self, points: impl Into<Vec<DVec2>>, weight: f64, ink: Ink) {
        self.marks.push(Mark::Line { points: points.into(), weight, ink });
    }
}

fn ink_of(series: &Series) -> Ink {
    series.slot.map_or(Ink::Grid, |slot| Ink::Series(slot % COLORS))
}

/// The marks, from back to front and all inside `area`. `width_of` measures text of [`FONT_SIZE`].
pub fn lay_out(series: &[Arc<Series>], area: Area, width_of: &mut dyn FnMut(&str) -> f64) -> Vec<Mark> {
    let mut sheet = Sheet { marks: Vec::new(), width_of };
    let charts = grouping::share_axes(series);
    if charts.is_empty() {
        let text = "Nothing has been plotted yet";
        let spare = area.size() - dvec2(sheet.width(text), ROW);
        if spare.min_element() >= 0.0 {
            sheet.text(text.to_owned(), area.min + dvec2(spare.x, area.size().y) / 2.0, Ink::Faint);
        }
    }
    for (chart, cell) in charts.iter().zip(cells(charts.len(), area)) {
        let mut room = cell.shrunk(MARGIN);
        room.min.y += legend::add(&mut sheet, chart, room);
        graph::add(&mut sheet, chart, room);
    }
    sheet.marks
}

/// Cuts `area` into the rows and columns that leave each chart the most room. A short last row has wider cells.
fn cells(count: usize, area: Area) -> impl Iterator<Item = Area> {
    let room = |columns: usize| {
        (area.size().x / columns as f64 / PROPORTION).min(area.size().y / count.div_ceil(columns) as f64)
    };
    let columns = (1..=count).max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or(1);
    (0..count).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        let size = area.size() / dvec2(columns.min(count - row * columns) as f64, count.div_ceil(columns) as f64);
        let min = area.min + size * dvec2(column as f64, row as f64);
        Area { min, max: min + size }
    })
}
