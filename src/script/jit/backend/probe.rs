//! Lets tests count what compiled code does, since its results are the same as the interpreter's.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::script::Script;

/// Machine code adds to the counts itself, as it runs.
#[derive(Default)]
pub struct Probe {
    /// Set this before any code is compiled, to use only the instructions that every processor of this family has.
    pub is_baseline: Cell<bool>,
    /// Set this to choose how many threads share a loop.
    pub threads: Cell<Option<usize>>,
    /// The passes of loops that workers have run.
    pub parallel_passes: Cell<u64>,
    /// The polls that machine code has passed: one for each call, and one for each pass of a loop.
    pub polls: Cell<u64>,
    /// The calls that machine code has made, other than those of its rare paths.
    pub calls: Cell<u64>,
    /// The passes of vectorised loops.
    pub vector_passes: Cell<u64>,
    /// The functions and loops that have been sent to the background thread.
    pub background_jobs: Cell<u64>,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Probe>>> = const { RefCell::new(None) };
}

impl Probe {
    pub fn current() -> Option<Rc<Self>> {
        CURRENT.with_borrow(Clone::clone)
    }
}

impl Script {
    /// Runs `work` with a probe in all the code that this thread compiles meanwhile.
    pub fn with_probe<T>(work: impl FnOnce(&Probe) -> T) -> T {
        let probe = Rc::new(Probe::default());
        let outer = CURRENT.replace(Some(probe.clone()));
        let result = work(&probe);
        CURRENT.set(outer);
        result
    }
}
