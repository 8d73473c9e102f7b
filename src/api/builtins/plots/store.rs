//! All of a sketch's series, and what becomes of them in an edit.

use std::sync::Arc;

use glam::DVec2;

use super::{Series, SeriesKind};
use crate::api::SettingCall;
use crate::value::{Fault, Outcome};

const MAX_SERIES: usize = 32;

/// A copy shares each series until that changes, so snapshots and the window get theirs cheaply.
#[derive(Clone, Default)]
pub struct Plots {
    series: Vec<Arc<Series>>,
}

/// What an edit has left of the call that plotted a series.
pub enum CallAfterEdit {
    Same(SettingCall),
    /// It has changed, but the name is still written out in a call that can be reached.
    Named,
    /// It has changed, and some call works out a name that may be this one.
    Unknown,
    Gone,
}

/// After an edit, only running can tell whether a series is still plotted. If the next frame leaves it out, it is
/// hidden until it gets another point.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    /// The last frame before the edit.
    since: u64,
    is_named: bool,
}

/// Fails if `name` would be one too many after `count` others.
pub(super) fn check_room(count: usize, name: &str) -> Outcome<()> {
    if count < MAX_SERIES {
        return Ok(());
    }
    Err(Fault::limit(format!("A sketch can have at most {MAX_SERIES} plots, and {name:?} is one more."))
        .hint("Each name is a plot of its own. Keep the name the same from frame to frame."))
}

impl Plots {
    /// What is to be shown once `frame` is over, in the order in which it was first plotted.
    pub fn after_frame(&self, frame: u64) -> Vec<Arc<Series>> {
        self.shown(|doubt| frame <= doubt.since)
    }

    /// What is to be shown during `frame`, whose own calls of `plot` may be still to come.
    pub(super) fn while_drawing(&self, frame: u64) -> Vec<Arc<Series>> {
        self.shown(|doubt| doubt.is_named && frame <= doubt.since + 1)
    }

    fn shown(&self, passes: impl Fn(Doubt) -> bool) -> Vec<Arc<Series>> {
        self.series.iter().filter(|series| series.doubt.is_none_or(&passes)).cloned().collect()
    }

    pub fn bytes(&self) -> usize {
        self.series.iter().map(|series| series.points().len() * size_of::<DVec2>()).sum()
    }

    /// The series of this name, which is begun if need be.
    pub(super) fn series_for(&mut self, name: &str, kind: SeriesKind, frame: u64) -> Outcome<&mut Series> {
        let index = match self.series.iter().position(|series| series.name() == name) {
            Some(index) => index,
            None => self.begin(name, kind, frame)?,
        };
        let series = Arc::make_mut(&mut self.series[index]);
        if series.kind() != kind {
            if series.call.is_some() {
                return Err(Fault::new(format!("{name:?} is plotted both against the frames and as x and y."))
                    .hint("Give the two plots different names."));
            }
            *series = Series::new(name, kind, series.slot, frame);
        }
        Ok(series)
    }

    fn begin(&mut self, name: &str, kind: SeriesKind, frame: u64) -> Outcome<usize> {
        if self.series.len() == MAX_SERIES
            && let Some(edited) = self.series.iter().position(|series| series.doubt.is_some())
        {
            self.series.remove(edited);
        }
        check_room(self.series.len(), name)?;
        let slot = (0..MAX_SERIES).find(|&slot| self.series.iter().all(|series| series.slot != Some(slot)));
        self.series.push(Arc::new(Series::new(name, kind, slot, frame)));
        Ok(self.series.len() - 1)
    }

    /// Drops the series that edited code no longer plots. The points of the others are state, and stay.
    pub fn revise(&mut self, frame: u64, mut follow: impl FnMut(&str, Option<SettingCall>) -> CallAfterEdit) {
        // An edit to start-up restarts the sketch, so what start-up alone plotted is still right.
        self.series.retain_mut(|series| {
            if series.last_frame == 0 {
                return true;
            }
            let series = Arc::make_mut(series);
            let since = series.doubt.map_or(frame, |doubt| doubt.since);
            let is_due = series.is_continuous && series.last_frame == frame || series.doubt.is_some();
            match follow(series.name(), series.call) {
                CallAfterEdit::Same(call) => series.call = Some(call),
                CallAfterEdit::Named => {
                    (series.call, series.doubt) = (None, is_due.then_some(Doubt { since, is_named: true }));
                }
                CallAfterEdit::Unknown => (series.call, series.doubt) = (None, Some(Doubt { since, is_named: false })),
                CallAfterEdit::Gone => return false,
            }
            true
        });
    }
}
