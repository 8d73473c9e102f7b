//! How a sketch is to be started.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rhai::{Engine, Module, RhaiNativeFunc, Variant};

use super::Sketch;
use crate::Result;
use crate::api::FileRules;
use crate::diagnostic::Diagnostic;
use crate::files::read::{check_size, decode_text};
use crate::runtime::Launch;
use crate::script::{self, MAX_FILE_BYTES, Origin, Script};

/// What runs a sketch's busy functions. All give the same results.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum Tier {
    /// Rhai's engine, which is the slowest.
    Rhai,
    /// The interpreter, which makes no machine code.
    Interpreter,
    /// Machine code. Without the Cargo feature `jit`, this is the interpreter.
    #[default]
    Compiler,
}

/// A sketch that has not started yet: its code, its settings, and the functions that you give it.
#[derive(Clone)]
#[must_use]
pub struct Options {
    launch: Launch,
    readable: Vec<PathBuf>,
    time_limit: Option<Duration>,
}

impl Options {
    /// The sketch in this file. Its imports and its pictures are found beside it.
    pub fn from_file(path: impl Into<PathBuf>) -> Self {
        Self::new(Origin::File(path.into()))
    }

    /// The sketch with this code. Errors give `name` as its file. It cannot import.
    pub fn from_text(name: impl Into<String>, code: impl Into<String>) -> Self {
        Self::new(Origin::Text { name: name.into(), text: code.into() })
    }

    fn new(origin: Origin) -> Self {
        Self { launch: Launch::new(origin, 0), readable: Vec::new(), time_limit: None }
    }

    /// Decides what `random` and `noise` give. It is 0 unless you set it.
    pub fn seed(mut self, seed: u32) -> Self {
        self.launch.seed = seed;
        self
    }

    /// Draws this many pixels for each of the sketch's units.
    pub fn scale(mut self, scale: f64) -> Self {
        self.launch.scale = scale;
        self
    }

    /// Chooses what runs busy functions.
    pub fn tier(mut self, tier: Tier) -> Self {
        self.launch.tier = match tier {
            Tier::Rhai => script::Tier::Evaluator,
            Tier::Interpreter => script::Tier::Interpreter,
            Tier::Compiler => script::Tier::Compiled,
        };
        self
    }

    /// Keeps the past, as the window does. [`Sketch::seek`] needs it, and with it fewer edits need a restart.
    pub fn keep_history(mut self) -> Self {
        self.launch.keeps_history = true;
        self
    }

    /// Makes each call on the [`Sketch`], and its start-up, fail if it takes longer than this. Without a limit, a loop
    /// that never ends blocks your thread.
    #[cfg(not(target_family = "wasm"))]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Lets the sketch read text and data in this folder, as well as in its own.
    pub fn allow_read(mut self, folder: impl Into<PathBuf>) -> Self {
        self.readable.push(folder.into());
        self
    }

    /// Takes each line that the sketch prints, in place of standard output.
    pub fn on_print(mut self, print: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.launch.print = Arc::new(print);
        self
    }

    /// Takes each warning, in place of standard error.
    pub fn on_warning(mut self, warn: impl Fn(&Diagnostic) + Send + Sync + 'static) -> Self {
        self.launch.warn = Arc::new(warn);
        self
    }

    /// Gives the sketch a function, as [`rhai::Engine::register_fn`] does. Use a name again to overload it.
    ///
    /// It may take and give numbers, `bool`, strings, [`rhai::Array`], [`rhai::Map`], [`rhai::Dynamic`] and [`glam`]'s
    /// vectors. Inside an array, a map or a `Dynamic`, a sketch's numbers are `f64` and its vectors are `DVec3`.
    pub fn register_fn<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        self,
        name: impl Into<String>,
        function: impl RhaiNativeFunc<A, N, X, R, F> + Clone + Send + Sync + 'static,
    ) -> Self {
        let name = name.into();
        self.register(move |engine| _ = engine.register_fn(name.as_str(), function.clone()))
    }

    /// Gives the sketch the Rust functions of a module, by their plain names.
    ///
    /// A module cannot change threads, so `make` is called on the sketch's. A restart keeps the same module.
    pub fn register_module(self, make: impl Fn() -> Module + Send + Sync + 'static) -> Self {
        self.register(move |engine| _ = engine.register_global_module(make().into()))
    }

    fn register(mut self, registration: impl Fn(&mut Engine) + Send + Sync + 'static) -> Self {
        self.launch.host.push(Arc::new(registration));
        self
    }

    /// Runs the sketch's top level and `setup`.
    pub fn start(&self) -> Result<Sketch> {
        Sketch::start(&self.launch()?, self.time_limit)
    }

    /// The sketch's errors and then its warnings, found without running it.
    pub fn check(&self) -> Vec<Diagnostic> {
        let found = self.launch().and_then(|launch| Script::check(&launch.origin, &launch.host));
        found.unwrap_or_else(|error| vec![*error])
    }

    /// Runs the sketch in a window until that is closed, as `sketch run` does. Call this on the main thread.
    ///
    /// The sketch, and so your functions, run on another thread. Its mistakes show in the window.
    #[cfg(not(target_family = "wasm"))]
    pub fn open_window(&self, title: &str) -> Result<()> {
        #[cfg(target_os = "linux")]
        crate::window::bypass_input_method();
        let launch = Launch { pace: crate::runtime::Pace::RealTime, is_in_window: true, ..self.launch()? };
        crate::window::run(&launch, title, || false)
    }

    /// For the tests that need a host's encoders.
    #[cfg(feature = "internals")]
    pub fn to_launch(&self) -> Result<Launch> {
        self.launch()
    }

    fn launch(&self) -> Result<Launch> {
        let scale = self.launch.scale;
        if !(scale.is_finite() && scale > 0.0) {
            return Err(Diagnostic::error(format!("The scale must be a number above 0, but it is {scale}.")).into());
        }
        let origin = match &self.launch.origin {
            Origin::Text { name, text } => text_origin(name, text)?,
            other => other.clone(),
        };
        let file_rules = FileRules::reading(&self.readable).encoding_with(&crate::export::Exports);
        Ok(Launch { origin, file_rules, control: Arc::default(), ..self.launch.clone() })
    }
}

/// Takes code as it would be read from a file.
pub(super) fn text_origin(name: &str, code: &str) -> Result<Origin> {
    let text = check_size(code.len() as u64, MAX_FILE_BYTES).and_then(|()| decode_text(code.as_bytes()));
    let text = text.map_err(|error| Diagnostic::error(format!("{name} cannot be read: {error}.")))?;
    Ok(Origin::Text { name: name.to_owned(), text })
}
