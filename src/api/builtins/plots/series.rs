//! The latest points that were plotted under one name.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec2;

use super::store::Doubt;
use crate::api::SettingCall;

/// After this many frames or points, a series is taken to have shown how large it is.
const SETTLING: u64 = 30;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SeriesKind {
    /// At most one value in each frame. A point's x is its frame.
    OverFrames,
    /// One value against another.
    Curve,
}

impl SeriesKind {
    /// How many points are kept.
    fn capacity(self) -> usize {
        match self {
            Self::OverFrames => 1200,
            Self::Curve => 5000,
        }
    }
}

#[derive(Clone)]
pub struct Series {
    name: Arc<str>,
    kind: SeriesKind,
    /// A number that no other series has, which picks its colour. `None` for a name that has not been plotted.
    pub(super) slot: Option<usize>,
    points: VecDeque<DVec2>,
    /// The largest finite size that x and y have ever had.
    pub(super) peak: DVec2,
    calls: u64,
    first_frame: u64,
    pub(super) last_frame: u64,
    /// Whether its last frame came straight after another with a point.
    pub(super) is_continuous: bool,
    /// The x of the first point in its last frame.
    opening_x: f64,
    /// The call that last added to it, unless that has been edited since.
    pub(super) call: Option<SettingCall>,
    pub(super) doubt: Option<Doubt>,
}

impl Series {
    pub(super) fn new(name: &str, kind: SeriesKind, slot: Option<usize>, frame: u64) -> Self {
        Self {
            name: name.into(),
            kind,
            slot,
            points: VecDeque::new(),
            peak: DVec2::ZERO,
            calls: 0,
            first_frame: frame,
            last_frame: frame,
            is_continuous: false,
            opening_x: f64::NAN,
            call: None,
            doubt: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> SeriesKind {
        self.kind
    }

    /// Oldest first. One that is not finite is a gap.
    pub fn points(&self) -> &VecDeque<DVec2> {
        &self.points
    }

    /// How often it has been plotted.
    pub fn calls(&self) -> u64 {
        self.calls
    }

    /// Whether a new point pushes the oldest out.
    pub(super) fn is_full(&self) -> bool {
        self.points.len() == self.kind.capacity()
    }

    pub(super) fn is_settled(&self) -> bool {
        self.calls.max(self.last_frame.saturating_sub(self.first_frame)) >= SETTLING
    }

    pub(super) fn add(&mut self, point: DVec2, frame: u64, call: SettingCall) {
        if self.calls == 0 || frame != self.last_frame {
            // A loop that sweeps x from the same start in each frame draws its curve afresh.
            if point.x == self.opening_x && self.points.back().is_some_and(|last| last.x != point.x) {
                self.points.clear();
            }
            (self.is_continuous, self.last_frame, self.opening_x) = (frame == self.last_frame + 1, frame, point.x);
        } else if self.kind == SeriesKind::OverFrames {
            self.points.pop_back();
        }
        if self.is_full() {
            self.points.pop_front();
        }
        self.points.push_back(point);
        if point.is_finite() {
            self.peak = self.peak.max(point.abs());
        }
        (self.calls, self.call, self.doubt) = (self.calls + 1, Some(call), None);
    }
}
