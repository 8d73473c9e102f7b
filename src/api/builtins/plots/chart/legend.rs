//! The names above a chart, each with its colour and its latest value.

use glam::dvec2;

use super::{Area, Ink, ROW, Sheet, ink_of};
use crate::api::{Series, SeriesKind};
use crate::math::format::fixed;

const SWATCH: f64 = 10.0;
const GAP: f64 = 4.0;
/// Every value gets the same room, so that the names stand still.
const VALUE_WIDTH: f64 = 62.0;
/// The room for a count of the names that do not fit.
const REST_WIDTH: f64 = 22.0;
const MOST_SHARE_OF_HEIGHT: f64 = 0.4;

/// Returns the height that it has taken from the top of `area`.
pub(super) fn add(sheet: &mut Sheet, chart: &[&Series], area: Area) -> f64 {
    let (rows, width) = ((area.size().y * MOST_SHARE_OF_HEIGHT / ROW) as usize, area.size().x);
    if rows == 0 || width < 3.0 * REST_WIDTH {
        return 0.0;
    }
    let names: Vec<_> =
        chart.iter().map(|it| shortened(sheet, it.name(), width - SWATCH - 3.0 * GAP - REST_WIDTH)).collect();
    let widths: Vec<_> = names.iter().map(|name| SWATCH + GAP + sheet.width(name) + GAP).collect();
    let with_values = flow(widths.iter().map(|own| own + VALUE_WIDTH), width, rows);
    let has_values = with_values.len() == chart.len();
    let places =
        if has_values { with_values } else { flow(widths.iter().map(|own| own + GAP), width - REST_WIDTH, rows) };

    let middle_of = |row: usize| area.min.y + ROW * (row as f64 + 0.5);
    for (index, (name, &(row, left))) in names.into_iter().zip(&places).enumerate() {
        let (series, start) = (chart[index], dvec2(area.min.x + left, middle_of(row)).round());
        sheet.line([start, start + dvec2(SWATCH, 0.0)], 4.0, ink_of(series));
        // As one text, the two stay apart where an SVG is shown in a wider font.
        let value = latest(series).filter(|_| has_values).map(|value| format!(": {value}"));
        sheet.text(name + value.as_deref().unwrap_or_default(), start + dvec2(SWATCH + GAP, 0.0), Ink::Text);
    }
    let last_row = places.last().map_or(0, |place| place.0);
    if places.len() < chart.len() {
        let place = dvec2(area.max.x - REST_WIDTH, middle_of(last_row));
        sheet.text(format!("+{}", chart.len() - places.len()), place, Ink::Faint);
    }
    (last_row + 1) as f64 * ROW
}

/// The row and the left edge of each entry, up to the first that does not fit.
fn flow(entries: impl Iterator<Item = f64>, width: f64, rows: usize) -> Vec<(usize, f64)> {
    let (mut row, mut right) = (0, 0.0);
    let place = |entry: f64| {
        if right + entry > width {
            (row, right) = (row + 1, 0.0);
        }
        right += entry;
        (row < rows && entry <= width).then_some((row, right - entry))
    };
    entries.map_while(place).collect()
}

/// On one line, and cut short if it is wider than `most`.
fn shortened(sheet: &mut Sheet, name: &str, most: f64) -> String {
    let name = name.replace(char::is_control, " ");
    if sheet.width(&name) <= most {
        return name;
    }
    let cut_at = |end: usize| format!("{}…", &name[..end]);
    let ends: Vec<_> = name.char_indices().map(|(end, _)| end).collect();
    let fitting = ends.partition_point(|&end| sheet.width(&cut_at(end)) <= most);
    cut_at(ends[fitting.saturating_sub(1)])
}

/// To four figures. A curve has no one value.
fn latest(series: &Series) -> Option<String> {
    let Some(point) = series.points().back() else { return Some("no values".to_owned()) };
    (series.kind() == SeriesKind::OverFrames).then(|| match point.y.abs() {
        1e3..1e7 => fixed(point.y, Some(0)),
        size @ 1e-3..1e3 => fixed(format!("{size:.3e}").parse::<f64>().unwrap_or(size).copysign(point.y), None),
        size if size == 0.0 || !size.is_finite() => fixed(point.y, None),
        _ => format!("{:.2e}", point.y),
    })
}
