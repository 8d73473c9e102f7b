//! The state of a sketch between two frames.

use super::settings::Settings;
use crate::api::{Answers, Clock, Context, Controls, FilesSnapshot, Input, Plots, Surface, Task};
use crate::canvas::{Snapshot, Style};
use crate::math::{AngleMode, Noise, Random};
use crate::physics::Grab;
use crate::value::{Store, Value};

/// All of a [`Context`] that decides what the sketch does next.
pub struct StateSnapshot {
    store: Store,
    globals: Vec<Value>,
    canvas: Snapshot,
    files: FilesSnapshot,
    answers: Answers,
    plots: Plots,
    tasks: Vec<Task>,
    rest: (Surface, Input, Clock, Controls, AngleMode, Random, Noise, Grab, Settings),
}

/// What an initialiser may depend on, apart from the sketch's variables.
#[derive(Clone)]
pub struct Conditions {
    pub random: Random,
    noise: Noise,
    angle_mode: AngleMode,
    style: Style,
    density: f64,
    input: Input,
    clock: Clock,
}

impl StateSnapshot {
    /// What the old contents of files take. That grows as the sketch saves over them.
    pub fn file_bytes(&self) -> usize {
        self.files.bytes()
    }
}

impl Context {
    pub fn snapshot(&mut self) -> StateSnapshot {
        let rest = (
            self.surface,
            self.input.clone(),
            self.clock.clone(),
            self.controls.clone(),
            self.angle_mode,
            self.random.clone(),
            self.noise.clone(),
            self.grab.clone(),
            self.settings.clone(),
        );
        let (canvas, files, answers) = (self.canvas.snapshot(), self.files.snapshot(), self.host_log.so_far());
        StateSnapshot {
            store: self.heap.store.clone(),
            globals: self.globals.clone(),
            canvas,
            files,
            answers,
            plots: self.plots.clone(),
            tasks: self.tasks.clone(),
            rest,
        }
    }

    pub fn return_to(&mut self, snapshot: &StateSnapshot) {
        self.heap.restore(&snapshot.store);
        self.globals.clone_from(&snapshot.globals);
        self.plots.clone_from(&snapshot.plots);
        self.tasks.clone_from(&snapshot.tasks);
        self.canvas.restore(&snapshot.canvas);
        self.files.restore(&snapshot.files);
        self.host_log.restore(&snapshot.answers);
        let Self { surface, input, clock, controls, angle_mode, random, noise, grab, settings, .. } = self;
        (*surface, *input, *clock, *controls, *angle_mode, *random, *noise, *grab, *settings) = snapshot.rest.clone();
        self.close_pushes(false);
        self.variables_changed();
    }

    pub fn conditions(&self) -> Conditions {
        Conditions {
            random: self.random.clone(),
            noise: self.noise.clone(),
            angle_mode: self.angle_mode,
            style: self.canvas.style().clone(),
            density: self.surface.density,
            input: self.input.clone(),
            clock: self.clock.clone(),
        }
    }

    pub fn set_conditions(&mut self, conditions: Conditions) {
        let Conditions { random, noise, angle_mode, style, density, input, clock } = conditions;
        (self.random, self.noise, self.angle_mode, self.input, self.clock) = (random, noise, angle_mode, input, clock);
        (*self.canvas.style_mut(), self.surface.density) = (style, density);
        self.variables_changed();
    }
}
