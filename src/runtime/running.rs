//! A sketch from start-up on.

use std::sync::Arc;
use std::time::Duration;

use super::history::{Happening, History};
use super::{Assets, Event, Loaded, Recorder, Replay, print_line, report};
use crate::api::{Context, FileRules, Readings};
use crate::canvas::{Canvas, PendingFrame};
use crate::script::{Checked, Control, Diagnostic, Origin, Reload, Script, Setting, Tier, Tweak};
use crate::value::Value;

/// The canvas's width and height until `createCanvas`.
const FIRST_SIDE: u32 = 100;

/// What `millis` and `deltaTime` follow.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Pace {
    Frames,
    RealTime,
}

/// All that decides how a sketch starts. Starting from it again is a restart with the same seed.
#[derive(Clone)]
pub struct Launch {
    pub origin: Origin,
    pub seed: u32,
    /// Pixels to each sketch unit.
    pub scale: f64,
    /// Hears of all that is drawn, for vector output.
    pub tap: Option<crate::canvas::Tap>,
    pub tier: Tier,
    pub pace: Pace,
    pub is_in_window: bool,
    pub file_rules: FileRules,
    pub replay: Arc<Replay>,
    pub recorder: Option<Arc<Recorder>>,
    pub control: Arc<Control>,
    /// Keeps track of loaded files, where something watches them.
    pub assets: Option<Arc<Assets>>,
    /// Takes each line that the sketch prints.
    pub print: Arc<dyn Fn(&str) + Send + Sync>,
    pub warn: Arc<dyn Fn(&Diagnostic) + Send + Sync>,
}

impl Launch {
    /// Whether input is neither read from a file nor written to one, either of which starts from nothing.
    fn is_live(&self) -> bool {
        self.replay.last_frame() == 0 && self.recorder.is_none()
    }

    /// At scale 1 with no input, on a clock that follows the frames, writing to the terminal.
    pub fn new(origin: Origin, seed: u32) -> Self {
        Self {
            origin,
            seed,
            scale: 1.0,
            tap: None,
            tier: Tier::Compiled,
            pace: Pace::Frames,
            is_in_window: false,
            file_rules: FileRules::default(),
            replay: Arc::default(),
            recorder: None,
            control: Arc::default(),
            assets: None,
            print: Arc::new(print_line),
            warn: Arc::new(|warning| report(warning)),
        }
    }
}

/// A running sketch. Its whole life belongs inside [`with_deep_stack`](crate::script::with_deep_stack).
pub struct Sketch {
    pub cx: Context,
    pub script: Script,
    pub(super) launch: Launch,
    pub(super) past: History,
    /// Input that came while the sketch stood still.
    pub(super) absorbed: Vec<Event>,
    /// Counts the frames in which `draw` was not called, too.
    pub(super) frames_passed: u64,
    /// Whether code has run since the picture was last taken.
    pub(super) has_drawn: bool,
}

impl Sketch {
    /// Loads the sketch and runs its top level, `preload` and `setup`.
    pub fn start(launch: &Launch) -> Checked<Self> {
        Self::start_after(launch, None)
    }

    /// What the user has set in the `earlier` run carries over: tweaks, and controls unless the input is on file.
    fn start_after(launch: &Launch, earlier: Option<&Self>) -> Checked<Self> {
        let canvas = Canvas::new(FIRST_SIDE, FIRST_SIDE, launch.scale);
        let canvas = canvas.map_err(|error| Diagnostic::error(error.to_string()))?;
        let print = launch.print.clone();
        let mut cx = Context::new(canvas, Box::new(move |line| print(line)));
        launch.tap.iter().for_each(|tap| cx.canvas.tap(tap.clone()));
        cx.seed(launch.seed);
        cx.is_in_window = launch.is_in_window;
        cx.files.rules = launch.file_rules.clone();
        if let Some(assets) = launch.assets.clone() {
            assets.begin_start_up();
            cx.files.saved = Box::new(move |path| assets.note_save(path));
        }
        if let Some(earlier) = earlier.filter(|_| launch.is_live()) {
            cx.controls.carry_over(&earlier.cx.controls);
        }
        let tweaks = earlier.map(|earlier| earlier.script.tweaks.clone()).unwrap_or_default();
        let script = Script::load_tweaked(&launch.origin, tweaks, &mut cx, launch.tier, launch.control.clone())?;
        let mut sketch = Self {
            cx,
            script,
            launch: launch.clone(),
            past: History::default(),
            absorbed: Vec::new(),
            frames_passed: 0,
            has_drawn: true,
        };
        sketch.zero_clock();
        launch.replay.readings(0).into_iter().for_each(|readings| sketch.cx.clock.play(readings));
        sketch.count_loads_as(Loaded::AtStartUp);
        sketch.voice_doubts();
        sketch.script.run_top_level(&mut sketch.cx)?;
        sketch.call("preload", &[])?;
        sketch.call("setup", &[])?;
        sketch.script.finish_startup();
        launch.assets.iter().for_each(|assets| assets.finish_start_up());
        sketch.count_loads_as(Loaded::InFrames);
        // As in p5, the time that `setup` took does not count.
        sketch.zero_clock();
        sketch.cx.clock.redraws = 0;
        if earlier.is_some() {
            sketch.record(|recorder| recorder.rewind(0));
        }
        if let Some(earlier) = earlier.filter(|_| launch.is_live()) {
            // The real mouse and keys are where they were.
            let cursor = sketch.cx.input.cursor;
            (sketch.cx.input, sketch.absorbed) = (earlier.cx.input.clone(), earlier.absorbed.clone());
            sketch.cx.input.cursor = cursor;
        }
        sketch.finish_frame();
        Ok(sketch)
    }

    fn count_loads_as(&mut self, loaded: Loaded) {
        if let Some(assets) = self.launch.assets.clone() {
            self.cx.files.loading = Box::new(move |path| assets.note_load(path, loaded));
        }
    }

    fn voice_doubts(&self) {
        self.script.doubts().iter().for_each(|doubt| (self.launch.warn)(doubt));
    }

    fn zero_clock(&mut self) {
        self.cx.clock.start(self.launch.pace == Pace::RealTime);
    }

    /// A recording that can no longer be written is given up, and the sketch goes on.
    pub(super) fn record(&mut self, write: impl FnOnce(&Recorder) -> std::io::Result<()>) {
        if let Some(Err(error)) = self.launch.recorder.as_deref().map(write) {
            self.launch.recorder = None;
            (self.launch.warn)(&Diagnostic::error(format!("The recording has stopped: {error}.")));
        }
    }

    /// Passes one frame: delivers its recorded input, then calls `draw` unless the sketch has stopped looping.
    pub fn advance(&mut self) -> Checked<()> {
        self.catch_up()?;
        let (replay, frame) = (self.launch.replay.clone(), self.frames_passed + 1);
        self.run_frame(replay.before_frame(frame), replay.readings(frame))
    }

    pub(super) fn run_frame(&mut self, events: &[Event], readings: Option<&Readings>) -> Checked<()> {
        readings.into_iter().for_each(|readings| self.cx.clock.play(readings));
        let delivered = events.iter().try_for_each(|event| self.log_and_react(event));
        let result = match delivered {
            Ok(()) => self.pass_frame(),
            Err(_) => {
                self.frames_passed += 1;
                delivered
            }
        };
        if result.is_err() {
            self.past.distrust_this_frame();
        }
        self.finish_frame();
        result
    }

    fn finish_frame(&mut self) {
        let (frame, readings) = (self.frames_passed, self.cx.clock.finish_frame());
        self.record(|recorder| recorder.clock(frame, &readings));
        self.remember_frame(readings);
    }

    pub(super) fn pass_frame(&mut self) -> Checked<()> {
        self.frames_passed += 1;
        let clock = &mut self.cx.clock;
        // After `noLoop` in `setup`, p5 draws once, and at once.
        let is_only_frame = self.frames_passed == 1 && !clock.looping;
        if !is_only_frame {
            clock.pass_frame();
        }
        if is_only_frame || clock.is_animating() {
            clock.measure_frame();
            self.draw()?;
            self.cx.input.finish_frame();
            self.cx.variables_changed();
        }
        Ok(())
    }

    pub(super) fn draw(&mut self) -> Checked<()> {
        if !self.script.defines("draw") {
            return Ok(());
        }
        self.cx.canvas.begin_frame();
        self.cx.clock.frame_count += 1;
        self.cx.variables_changed();
        let result = self.call("draw", &[]);
        // `redraw` means nothing inside `draw`.
        self.cx.clock.redraws = 0;
        result
    }

    pub(super) fn run_redraws(&mut self) -> Checked<()> {
        let redraws = std::mem::take(&mut self.cx.clock.redraws);
        if self.script.defines("draw") { (0..redraws).try_for_each(|_| self.draw()) } else { Ok(()) }
    }

    pub(super) fn call(&mut self, name: &str, args: &[Value]) -> Checked<()> {
        self.has_drawn = true;
        let result = self.script.call(&mut self.cx, name, args);
        if matches!(name, "setup" | "draw") {
            self.cx.close_pushes(result.is_ok());
        }
        for warning in self.script.take_warnings(&mut self.cx) {
            (self.launch.warn)(&warning);
        }
        result
    }

    /// Takes in the sketch's files as they now are, restarting if it must. An error leaves the old code in place.
    pub fn reload(&mut self) -> Checked<Reload> {
        self.edit(Script::reload)
    }

    /// The top-level numbers, booleans and colours.
    pub fn tweaks(&self) -> Vec<Tweak> {
        self.script.list_tweaks(&self.cx)
    }

    /// Changes a variable as an edit to its initialiser would, but leaves the file alone.
    pub fn tweak(&mut self, name: &str, setting: Setting) -> Checked<Reload> {
        self.edit(|script, cx| script.tweak(cx, name, setting))
    }

    pub fn write_tweaks(&self) -> Checked<usize> {
        self.script.write_tweaks()
    }

    fn edit(&mut self, change: impl FnOnce(&mut Script, &mut Context) -> Checked<Reload>) -> Checked<Reload> {
        // An edited initialiser runs again, and is part of start-up.
        self.count_loads_as(Loaded::AtStartUp);
        let reload = change(&mut self.script, &mut self.cx);
        self.count_loads_as(Loaded::InFrames);
        let reload = reload?;
        self.past.note(Happening::Edit(self.script.version()));
        match reload {
            Reload::Unchanged => {}
            Reload::Swapped(_) => self.voice_doubts(),
            Reload::Restart(_) => self.restart()?,
        }
        Ok(reload)
    }

    /// Starts afresh with the same seed. If that fails, the sketch stays as it was.
    pub fn restart(&mut self) -> Checked<()> {
        *self = Self::start_after(&self.launch, Some(self))?;
        Ok(())
    }

    /// Draws once if the sketch has stopped looping, so that an edit shows.
    pub fn refresh(&mut self) -> Checked<()> {
        if self.frames_passed == 0 || self.cx.clock.is_animating() {
            return Ok(());
        }
        self.past.note(Happening::Refresh);
        self.draw().inspect_err(|_| self.past.distrust_this_frame())
    }

    /// The time from one frame to the next.
    pub fn period(&self) -> Duration {
        Duration::from_secs_f64(self.cx.clock.period() / 1000.0)
    }

    /// Whether recorded input is still to come.
    pub fn is_replaying(&self) -> bool {
        self.frames_passed < self.launch.replay.last_frame()
    }

    /// Starts rasterising the canvas as it now is. Frames that nobody asks for may never be rasterised.
    pub fn picture(&mut self) -> PendingFrame {
        self.has_drawn = false;
        self.cx.canvas.end_frame()
    }

    /// The picture, if it may have changed since it was last taken.
    pub fn new_picture(&mut self) -> Option<PendingFrame> {
        self.has_drawn.then(|| self.picture())
    }
}
