//! Decides which series share a chart.
//!
//! Series of about one size do, so that they can be compared. One that would lie flat beside the others gets axes of
//! its own. Sizes are the largest ever seen, so a series does not hop between charts as it swings.

use std::sync::Arc;

use super::ink_of;
use crate::api::{Series, SeriesKind};

/// How many times smaller than the largest in a chart a series may be.
const MOST_RATIO: f64 = 20.0;

/// The charts, and the series in each, come in the order given.
pub(super) fn share_axes(series: &[Arc<Series>]) -> Vec<Vec<&Series>> {
    let mut largest_first: Vec<usize> = (0..series.len()).collect();
    largest_first.sort_by(|&a, &b| series[b].peak.y.total_cmp(&series[a].peak.y));
    let mut charts: Vec<Vec<usize>> = Vec::new();
    for index in largest_first {
        let is_color_free = |chart: &[usize]| {
            series[index].slot.is_none() || chart.iter().all(|&other| ink_of(&series[other]) != ink_of(&series[index]))
        };
        match charts.iter_mut().rfind(|chart| can_join(&series[index], &series[chart[0]]) && is_color_free(chart)) {
            Some(chart) => chart.push(index),
            None => charts.push(vec![index]),
        }
    }
    charts.iter_mut().for_each(|chart| chart.sort_unstable());
    charts.sort_unstable();
    charts.into_iter().map(|chart| chart.into_iter().map(|index| &*series[index]).collect()).collect()
}

fn can_join(series: &Series, largest: &Series) -> bool {
    let are_alike = |a: f64, b: f64| a.min(b) == 0.0 || a.max(b) / a.min(b) <= MOST_RATIO;
    let fits_across = series.kind() == SeriesKind::OverFrames || are_alike(series.peak.x, largest.peak.x);
    // Whatever starts from rest is tiny at first.
    series.kind() == largest.kind() && (!series.is_settled() || fits_across && are_alike(series.peak.y, largest.peak.y))
}
