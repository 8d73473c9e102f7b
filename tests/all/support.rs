//! Runs a sketch's text, for the tests of every topic.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use sketch::api::Context;
use sketch::canvas::Canvas;
use sketch::diagnostic::Checked;
use sketch::runtime::{Launch, Reload, Sketch};
use sketch::script::{Origin, Script, Tier, with_deep_stack};

/// A script that has been through start-up, with no window and no clock.
pub struct Started {
    pub script: Script,
    pub cx: Context,
    output: Rc<RefCell<Vec<String>>>,
}

impl Started {
    pub fn new(origin: &Origin, tier: Tier) -> Checked<Self> {
        Self::in_folder(origin, tier, origin.folder())
    }

    pub fn in_folder(origin: &Origin, tier: Tier, folder: Option<std::path::PathBuf>) -> Checked<Self> {
        let output = Rc::new(RefCell::new(Vec::new()));
        let lines = output.clone();
        let print = Box::new(move |line: &str| lines.borrow_mut().push(line.to_owned()));
        let mut cx = Context::new(Canvas::new(100, 100, 1.0).unwrap(), print);
        cx.seed(7);
        let mut script = Script::load(origin, &mut cx, tier, Default::default())?;
        cx.files.folder = folder;
        script.run_top_level(&mut cx)?;
        script.call(&mut cx, "setup", &[])?;
        script.finish_start_up(&mut cx);
        Ok(Self { script, cx, output })
    }

    /// The lines printed since this was last called, joined by newlines.
    pub fn take_output(&self) -> String {
        self.output.take().join("\n")
    }

    pub fn take_output_count(&self) -> usize {
        self.output.take().len()
    }

    pub fn draw(&mut self) -> Checked<String> {
        self.script.call(&mut self.cx, "draw", &[])?;
        Ok(self.take_output())
    }
}

/// What start-up and one `draw` print, or the error. All tiers must agree on it.
pub fn outcome(source: &str) -> Result<String, String> {
    let origin = Origin::Text { name: "test.rhai".to_owned(), text: source.to_owned() };
    let [evaluated, interpreted, eager, hasty] =
        [Tier::Evaluator, Tier::Interpreter, Tier::Eager, Tier::Hasty].map(|tier| {
            with_deep_stack(|| {
                Started::new(&origin, tier).and_then(|mut started| started.draw()).map_err(|error| error.to_string())
            })
        });
    assert_eq!([&evaluated; 3], [&interpreted, &eager, &hasty], "the tiers disagree on:\n{source}");
    evaluated
}

/// What a sketch prints with seed 7, its lines joined by newlines.
#[track_caller]
pub fn printed(source: &str) -> String {
    match outcome(source) {
        Ok(output) => output,
        Err(error) => panic!("{error}"),
    }
}

/// The whole report of a sketch's error.
#[track_caller]
pub fn failure(source: &str) -> String {
    match outcome(source) {
        Ok(output) => panic!("no error from:\n{source}\nwhich printed:\n{output}"),
        Err(error) => error,
    }
}

/// The seeds of a random search: `usual`, unless `SKETCH_SEEDS=a..b` gives others.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(range) = std::env::var("SKETCH_SEEDS") else { return usual };
    let (start, end) = range.split_once("..").unwrap();
    start.parse().unwrap()..end.parse().unwrap()
}

/// A sketch on disk that runs as it would in a window, but on a clock that follows the frames.
pub struct Session {
    pub sketch: Sketch,
    pub folder: tempfile::TempDir,
    output: Arc<Mutex<Vec<String>>>,
}

impl Session {
    /// What follows `-- other.rhai` in the text goes into that file.
    pub fn start(text: &str, tier: Tier) -> Checked<Self> {
        let (folder, output) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
        write_sketch(folder.path(), text);
        let lines = output.clone();
        let launch = Launch {
            tier,
            is_in_window: true,
            print: Arc::new(move |line| lines.lock().unwrap().push(line.to_owned())),
            warn: Arc::new(|_| ()),
            ..Launch::new(Origin::File(folder.path().join("main.rhai")), 7)
        };
        Ok(Self { sketch: Sketch::start(&launch)?, folder, output })
    }

    pub fn save(&mut self, text: &str) -> Checked<Reload> {
        write_sketch(self.folder.path(), text);
        self.sketch.reload()
    }

    pub fn advance(&mut self, frames: u64) -> Checked<()> {
        (0..frames).try_for_each(|_| self.sketch.advance())
    }

    /// The lines printed since this was last called, joined by newlines.
    pub fn take_output(&self) -> String {
        std::mem::take(&mut *self.output.lock().unwrap()).join("\n")
    }

    pub fn pixels(&mut self) -> Vec<u8> {
        self.sketch.picture().wait().to_rgba()
    }
}

fn write_sketch(folder: &std::path::Path, text: &str) {
    let (main, other) = text.split_once("-- other.rhai").unwrap_or((text, ""));
    std::fs::write(folder.join("main.rhai"), main).unwrap();
    std::fs::write(folder.join("other.rhai"), other).unwrap();
}
