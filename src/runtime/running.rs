//! A sketch from start-up on.

mod window;

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use web_time::{Instant, SystemTime};

use super::history::History;
use super::reload::Trial;
use super::{Assets, Event, Loaded, Recorder, Replay, print_line, report};
use crate::api::{Context, FileRules, Readings, Registration};
use crate::canvas::{Canvas, LiveWindow};
use crate::diagnostic::{Checked, Diagnostic};
use crate::script::{Code, Control, Origin, Script, Tier, Tweaks};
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
    /// Top-level values that differ from those in the files.
    pub tweaks: Tweaks,
    /// Pixels to each sketch unit.
    pub scale: f64,
    /// The sides of a page that the canvas is to fill. They take the place of `scale`.
    pub page_pixels: Option<[u32; 2]>,
    /// Hears of all that is drawn, for vector output.
    pub tap: Option<crate::canvas::Tap>,
    pub tier: Tier,
    /// Adds the host program's functions.
    pub host: Vec<Registration>,
    pub pace: Pace,
    pub is_in_window: bool,
    /// Gives the window's real size, and takes requests for full screen.
    pub window: Option<Arc<LiveWindow>>,
    /// Pixels to each unit of the pictures that are shown, if that is not `scale`.
    pub view: Option<f64>,
    /// A sketch in a window keeps its history anyway.
    pub keeps_history: bool,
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
            tweaks: Tweaks::default(),
            scale: 1.0,
            page_pixels: None,
            tap: None,
            tier: Tier::Compiled,
            host: Vec::new(),
            pace: Pace::Frames,
            is_in_window: false,
            window: None,
            view: None,
            keeps_history: false,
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

/// WebAssembly's hashers are the same on each visit, hence the time.
pub fn random_seed() -> u32 {
    RandomState::new().hash_one(SystemTime::now()) as u32
}

/// Whether code runs for the first time. Code that runs again must not print, save or warn again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Playback {
    Live,
    Seeking,
    /// Input is given again, but what `draw` does is new.
    Redrawing,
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
    /// The last frame in which `draw` was due or asked for. It is 1 until then.
    pub(super) last_drawn: u64,
    /// The code as last saved. While the past is shown, older code may be in place.
    pub(super) newest: Rc<Code>,
    pub(super) trial: Option<Box<Trial>>,
    /// Why the newest code cannot carry on from the frame that is showing.
    pub(super) owed_restart: Option<String>,
    playback: Playback,
    /// While it is, an edit draws the present frame again.
    pub is_paused: bool,
    pub(super) is_halted: bool,
}

impl Sketch {
    /// Loads the sketch and runs its top level, `preload` and `setup`.
    pub fn start(launch: &Launch) -> Checked<Self> {
        let mut sketch = Self::start_up(launch, launch.tweaks.clone(), None)?;
        sketch.finish_frame();
        Ok(sketch)
    }

    /// The controls, the mouse and the keys carry over from the `earlier` run, unless the input is on file.
    pub(super) fn start_up(launch: &Launch, tweaks: Tweaks, earlier: Option<&Self>) -> Checked<Self> {
        let canvas = Canvas::new(FIRST_SIDE, FIRST_SIDE, launch.scale).and_then(|mut canvas| {
            launch.page_pixels.map_or(Ok(()), |pixels| canvas.fit_to_page(pixels)).map(|()| canvas)
        });
        let canvas = canvas.map_err(|error| Diagnostic::error(error.to_string()))?;
        let print = launch.print.clone();
        let mut cx = Context::new(canvas, Box::new(move |line| print(line)));
        launch.tap.iter().for_each(|tap| cx.canvas.tap(tap.clone()));
        cx.seed(launch.seed);
        cx.is_in_window = launch.is_in_window;
        if launch.is_in_window {
            cx.canvas.allow_views();
        }
        cx.window = launch.window.clone();
        cx.input.display = launch.first_display();
        cx.keeps_history = launch.is_in_window || launch.keeps_history;
        cx.host = match earlier {
            Some(earlier) => earlier.cx.host.clone(),
            None => Rc::new(Script::host_functions(&launch.host)?),
        };
        cx.files.rules = launch.file_rules.clone();
        if let Some(assets) = launch.assets.clone() {
            assets.begin_start_up();
            cx.files.saved = Box::new(move |path| assets.note_save(path));
        }
        if let Some(earlier) = earlier.filter(|_| launch.is_live()) {
            cx.controls.carry_over(&earlier.cx.controls);
        }
        let script = Script::load_tweaked(&launch.origin, tweaks, &mut cx, launch.tier, launch.control.clone())?;
        let mut sketch = Self {
            cx,
            newest: script.code().clone(),
            script,
            launch: launch.clone(),
            past: History::default(),
            absorbed: Vec::new(),
            frames_passed: 0,
            has_drawn: true,
            last_drawn: 1,
            trial: None,
            owed_restart: None,
            playback: Playback::Live,
            is_paused: earlier.is_some_and(|earlier| earlier.is_paused),
            is_halted: false,
        };
        sketch.zero_clock();
        launch.replay.readings(0).into_iter().for_each(|readings| sketch.cx.clock.play(readings));
        sketch.count_loads_as(Loaded::AtStartUp);
        sketch.voice_doubts();
        sketch.script.run_top_level(&mut sketch.cx)?;
        sketch.call("preload", &[])?;
        sketch.call("setup", &[])?;
        sketch.script.finish_start_up(&mut sketch.cx);
        launch.assets.iter().for_each(|assets| assets.finish_start_up());
        sketch.count_loads_as(Loaded::InFrames);
        // Start-up is never run again from the history.
        sketch.cx.host_log.is_on = sketch.cx.keeps_history;
        // As in p5, the time that `setup` took does not count.
        sketch.zero_clock();
        sketch.cx.clock.redraws = 0;
        if let Some(earlier) = earlier.filter(|_| launch.is_live()) {
            // The real mouse and keys are where they were.
            let (cursor, display) = (sketch.cx.input.cursor, sketch.cx.input.display);
            (sketch.cx.input, sketch.absorbed) = (earlier.cx.input.clone(), earlier.absorbed.clone());
            (sketch.cx.input.cursor, sketch.cx.input.display) = (cursor, display);
        }
        Ok(sketch)
    }

    pub(super) fn count_loads_as(&mut self, loaded: Loaded) {
        if let Some(assets) = self.launch.assets.clone() {
            self.cx.files.loading = Box::new(move |path| assets.note_load(path, loaded));
        }
    }

    pub(super) fn voice_doubts(&self) {
        self.script.doubts(&self.cx).iter().for_each(|doubt| (self.launch.warn)(doubt));
    }

    fn zero_clock(&mut self) {
        self.cx.clock.start(self.launch.pace == Pace::RealTime);
    }

    pub fn origin(&self) -> &Origin {
        &self.launch.origin
    }

    /// Says where the next reload or restart finds the code.
    pub fn set_origin(&mut self, origin: Origin) {
        self.script.set_origin(origin.clone());
        self.launch.origin = origin;
    }

    /// How many frames have passed.
    pub fn frame(&self) -> u64 {
        self.frames_passed
    }

    /// Whether running code has failed. An edit, a restart or a step back mends that.
    pub fn is_halted(&self) -> bool {
        self.is_halted
    }

    pub(super) fn playing<T>(&mut self, playback: Playback, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.playback, playback);
        self.cx.is_repeating = playback != Playback::Live;
        let result = work(self);
        (self.playback, self.cx.is_repeating) = (outer, outer != Playback::Live);
        result
    }

    /// Passes one frame: delivers its recorded input, then calls `draw` unless the sketch has stopped looping.
    pub fn advance(&mut self) -> Checked<()> {
        let result = self.catch_up().and_then(|()| {
            let (replay, frame) = (self.launch.replay.clone(), self.frames_passed + 1);
            let changes = self.window_changes();
            self.run_frame(
                if changes.is_empty() { replay.before_frame(frame) } else { &changes },
                replay.readings(frame),
            )
        });
        self.judge(result).map(|()| self.end_trial())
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
        self.past.has_failed |= result.is_err();
        self.finish_frame();
        result
    }

    pub(super) fn finish_frame(&mut self) {
        let (frame, readings, loads) = (self.frames_passed, self.cx.clock.finish_frame(), self.cx.files.finish_frame());
        if frame == 0 {
            let display = self.cx.input.display;
            self.record(move |recorder| recorder.display(&display));
        }
        let recorded = readings.clone();
        self.record(move |recorder| recorder.clock(frame, &recorded));
        self.remember_frame(readings, loads);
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
            self.draw(self.frames_passed)?;
            self.cx.input.finish_frame();
            self.cx.variables_changed();
        }
        self.run_tasks()
    }

    fn run_tasks(&mut self) -> Checked<()> {
        if self.cx.tasks.is_empty() {
            return Ok(());
        }
        self.past.has_run_tasks = true;
        self.run_code(false, Script::run_tasks)
    }

    /// `frame` is the one that the drawing counts as part of.
    fn draw(&mut self, frame: u64) -> Checked<()> {
        self.last_drawn = frame;
        if !self.script.defines("draw") {
            return Ok(());
        }
        self.cx.canvas.begin_frame();
        self.cx.clock.frame_count += 1;
        self.cx.variables_changed();
        let playback = if self.playback == Playback::Seeking { Playback::Seeking } else { Playback::Live };
        let result = self.playing(playback, |sketch| sketch.call("draw", &[]));
        // `redraw` means nothing inside `draw`.
        self.cx.clock.redraws = 0;
        result
    }

    pub(super) fn run_redraws(&mut self) -> Checked<()> {
        let redraws = std::mem::take(&mut self.cx.clock.redraws);
        if self.script.defines("draw") {
            (0..redraws).try_for_each(|_| self.draw(self.frames_passed + 1))
        } else {
            Ok(())
        }
    }

    pub(super) fn call(&mut self, name: &str, args: &[Value]) -> Checked<()> {
        self.run_code(matches!(name, "setup" | "draw"), |script, cx| script.call(cx, name, args))
    }

    fn run_code(
        &mut self,
        closes_pushes: bool,
        work: impl FnOnce(&Script, &mut Context) -> Checked<()>,
    ) -> Checked<()> {
        self.has_drawn = true;
        let began = Instant::now();
        let result = work(&self.script, &mut self.cx);
        self.past.work += began.elapsed();
        if result.is_err() {
            self.cx.canvas.unwind();
        }
        if closes_pushes {
            self.cx.close_pushes(result.is_ok());
        }
        for warning in self.script.take_warnings(&mut self.cx) {
            (self.launch.warn)(&warning);
        }
        result
    }

    /// The time from one frame to the next.
    pub fn period(&self) -> Duration {
        Duration::from_secs_f64(self.cx.clock.period() / 1000.0)
    }

    /// Whether recorded input is still to come.
    pub fn is_replaying(&self) -> bool {
        self.frames_passed < self.launch.replay.last_frame()
    }
}
