//! Which body a press of the mouse has picked up.

use glam::DVec2;
use rustc_hash::FxHashSet;

/// Presses and bodies are known by any numbers that tell them apart.
#[derive(Clone, Debug, Default)]
pub struct Grab {
    press: Option<u64>,
    /// The body, and the way from the mouse to its centre.
    held: Option<(u64, DVec2)>,
    /// Each body gets one chance, so that one which drifts under a held button is left alone.
    missed: FxHashSet<u64>,
}

impl Grab {
    pub fn holds(&self, press: u64, body: u64) -> bool {
        self.press == Some(press) && self.held.is_some_and(|held| held.0 == body)
    }

    /// Offers a body whose centre is `offset` from where the press began. If the press has it, gives the
    /// offset at which it was picked up.
    pub fn offer(&mut self, press: u64, body: u64, offset: DVec2, radius: f64) -> Option<DVec2> {
        if self.press != Some(press) {
            *self = Self { press: Some(press), ..Self::default() };
        }
        if self.held.is_none() && self.missed.insert(body) && offset.length() <= radius {
            self.held = Some((body, offset));
        }
        self.held.filter(|held| held.0 == body).map(|held| held.1)
    }
}
