//! One chart's grid, labels and lines.

use glam::{DVec2, dvec2};

use super::axis::{Axis, Tick};
use super::{Area, Ink, Mark, ROW, Sheet, ink_of};
use crate::api::{Series, SeriesKind};

/// About how far apart the ticks are, across and down.
const TICK_SPACING: DVec2 = dvec2(50.0, 22.0);
const LABEL_GAP: f64 = 4.0;
/// Short labels all get this much room, so that the grid stands still as they change.
const LEAST_LABEL_WIDTH: f64 = 24.0;
/// A smaller chart has lines but no labels.
const LEAST_LABELLED: DVec2 = dvec2(70.0, 3.0 * ROW);
const LEAST_FRAMES: f64 = 10.0;
const WEIGHT: f64 = 1.5;
const DOT_RADIUS: f64 = 2.5;
/// Points nearer together than this add nothing to a line.
const LEAST_STRIDE: f64 = 0.75;

pub(super) fn add(sheet: &mut Sheet, chart: &[&Series], area: Area) {
    let is_over_frames = chart[0].kind() == SeriesKind::OverFrames;
    let frames = is_over_frames.then(|| frame_range(chart));
    let first_x = frames.map_or(f64::NEG_INFINITY, |[first, _]| first);
    let values = chart.iter().flat_map(|series| points_from(series, first_x)).filter(|point| point.is_finite());
    let (low, high) =
        values.map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();

    let up = Axis::around([low.y, high.y], (area.size().y - 1.5 * ROW) / TICK_SPACING.y);
    let levels = up.ticks();
    let label_width = levels.iter().map(|tick| sheet.width(&tick.label)).fold(LEAST_LABEL_WIDTH, f64::max);
    let has_labels = area.size().cmpge(LEAST_LABELLED).all() && label_width < area.size().x * 0.6;
    let mut grid = area.shrunk(DVec2::splat(DOT_RADIUS));
    if has_labels {
        grid.min = area.min + dvec2(label_width + LABEL_GAP, ROW / 2.0);
        grid.max.y = area.max.y - ROW - 2.0;
    }
    // Lines a unit wide are sharp in the middle of a unit.
    let grid = Area { min: grid.min.floor() + 0.5, max: grid.max.floor() + 0.5 };
    if grid.size().min_element() <= 0.0 {
        return;
    }
    let steps = grid.size().x / TICK_SPACING.x;
    let across = frames.map_or_else(|| Axis::around([low.x, high.x], steps), |range| Axis::of_frames(range, steps));
    let columns = across.ticks();

    add_grid(sheet, grid, &columns, &levels);
    if has_labels {
        label_levels(sheet, grid, levels);
        label_columns(sheet, grid, columns, area);
    }
    for series in chart {
        let place =
            |point: DVec2| point.is_finite().then(|| at(grid, dvec2(across.fraction(point.x), up.fraction(point.y))));
        add_series(sheet, points_from(series, first_x).map(place), ink_of(series));
    }
}

/// From the first frame for which no series has forgotten its point.
fn frame_range(chart: &[&Series]) -> [f64; 2] {
    let start = |series: &&Series| series.points().front().map(|point| point.x);
    let remembered =
        chart.iter().copied().filter(|series| series.is_full()).filter_map(|it| start(&it)).reduce(f64::max);
    let first = remembered.or(chart.iter().filter_map(start).reduce(f64::min)).unwrap_or(0.0);
    [first, chart.iter().map(|series| series.last_frame as f64).fold(first + LEAST_FRAMES, f64::max)]
}

fn points_from(series: &Series, first_x: f64) -> impl Iterator<Item = DVec2> {
    series.points().iter().copied().skip_while(move |point| point.x < first_x)
}

/// The place that is these fractions of the way from the bottom left.
fn at(grid: Area, fractions: DVec2) -> DVec2 {
    grid.min + grid.size() * dvec2(fractions.x, 1.0 - fractions.y)
}

fn add_grid(sheet: &mut Sheet, grid: Area, columns: &[Tick], levels: &[Tick]) {
    let uprights = columns.iter().map(|tick| (tick.is_zero, [0.0, 1.0].map(|y| dvec2(tick.fraction, y))));
    let flats = levels.iter().map(|tick| (tick.is_zero, [0.0, 1.0].map(|x| dvec2(x, tick.fraction))));
    let mut lines: Vec<_> = uprights.chain(flats).collect();
    lines.extend([(true, [DVec2::ZERO, DVec2::X]), (true, [DVec2::ZERO, DVec2::Y])]);
    lines.sort_by_key(|line| line.0);
    for (is_axis, ends) in lines {
        let ends = ends.map(|end| at(grid, end).floor() + 0.5);
        sheet.line(ends, 1.0, if is_axis { Ink::Axis } else { Ink::Grid });
    }
}

fn label_levels(sheet: &mut Sheet, grid: Area, levels: Vec<Tick>) {
    let stride = ((ROW - 3.0) * (levels.len() as f64 - 1.0) / grid.size().y).ceil().max(1.0);
    for Tick { fraction, label, .. } in levels.into_iter().step_by(stride as usize) {
        let place = at(grid, dvec2(0.0, fraction)) - dvec2(sheet.width(&label) + LABEL_GAP, 0.5);
        sheet.text(label, place, Ink::Faint);
    }
}

/// Leaves out labels that would touch, or stick out of `area`.
fn label_columns(sheet: &mut Sheet, grid: Area, columns: Vec<Tick>, area: Area) {
    let mut free_from = area.min.x;
    for Tick { fraction, label, .. } in columns {
        let (foot, width) = (at(grid, dvec2(fraction, 0.0)), sheet.width(&label));
        let left = (foot.x - width / 2.0).min(area.max.x + LABEL_GAP - width);
        if left >= free_from {
            free_from = left + width + LABEL_GAP;
            sheet.text(label, dvec2(left, foot.y + ROW / 2.0 + 2.0), Ink::Faint);
        }
    }
}

/// `None` is a gap. A point with no neighbour gets a dot, and so does the newest.
fn add_series(sheet: &mut Sheet, places: impl Iterator<Item = Option<DVec2>>, ink: Ink) {
    let (mut run, mut places): (Vec<DVec2>, _) = (Vec::new(), places.peekable());
    while let Some(place) = places.next() {
        let Some(place) = place else { continue };
        if run.last().is_none_or(|last| last.distance_squared(place) >= LEAST_STRIDE * LEAST_STRIDE) {
            run.push(place);
        }
        let next = places.peek().copied();
        if next.flatten().is_some() {
            continue;
        }
        let radius = if next.is_none() { Some(DOT_RADIUS) } else { (run.len() == 1).then_some(WEIGHT) };
        if run.len() > 1 {
            sheet.line(run.as_slice(), WEIGHT, ink);
        }
        run.clear();
        sheet.marks.extend(radius.map(|radius| Mark::Dot { centre: place, radius, ink }));
    }
}
