//! The state of a sketch between two frames.

use super::{Clock, Context, Controls, Input, Surface};
use crate::canvas::Snapshot;
use crate::math::{AngleMode, Noise, Random};
use crate::physics::Grab;
use crate::value::{Store, Value};

/// All of a [`Context`] that decides what the sketch does next.
pub struct Moment {
    store: Store,
    globals: Vec<Value>,
    canvas: Snapshot,
    rest: (Surface, Input, Clock, Controls, AngleMode, Random, Noise, Grab),
}

impl Context {
    pub fn moment(&mut self) -> Moment {
        let Self { surface, input, clock, controls, angle_mode, random, noise, grab, .. } = self;
        let rest = (
            *surface,
            input.clone(),
            clock.clone(),
            controls.clone(),
            *angle_mode,
            random.clone(),
            noise.clone(),
            grab.clone(),
        );
        Moment { store: self.heap.store.clone(), globals: self.globals.clone(), canvas: self.canvas.snapshot(), rest }
    }

    pub fn return_to(&mut self, moment: &Moment) {
        self.heap.restore(&moment.store);
        self.globals.clone_from(&moment.globals);
        self.canvas.restore(&moment.canvas);
        (self.surface, self.input, self.clock, self.controls, self.angle_mode, self.random, self.noise, self.grab) =
            moment.rest.clone();
        self.variables_changed();
    }
}
