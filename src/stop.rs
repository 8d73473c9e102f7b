//! Cuts long work short, inside a built-in or the rasteriser.
//!
//! Such work calls [`checkpoint`] or [`Deadline::check`] at places where it has nothing half-changed. A stop unwinds
//! from there, as Salsa's cancellation does, so no partial result is ever seen and the usual path pays for no plumbing.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

/// How long queued drawing may go on after a stop. Ordinary frames are finished well within it.
const GRACE: Duration = Duration::from_millis(500);

/// WebAssembly cannot. A page stops a built-in that never ends by starting afresh.
const CAN_UNWIND: bool = cfg!(panic = "unwind");

thread_local! {
    /// That of the sketch which this thread runs.
    static SIGNAL: RefCell<Option<Arc<Signal>>> = const { RefCell::new(None) };
    /// Whether there is something on this thread to catch a stop.
    static IS_STOPPABLE: Cell<bool> = const { Cell::new(false) };
}

/// What a stop unwinds with.
struct Stopped;

/// Whether what `catch_unwind` has caught is a stop, and not a panic.
pub fn is_stop(payload: &(dyn Any + Send)) -> bool {
    payload.is::<Stopped>()
}

/// Tells one sketch's work to stop, from any thread.
#[derive(Default)]
pub struct Signal {
    is_raised: AtomicBool,
    /// The one that drawing gets if it is queued now.
    deadline: Mutex<Deadline>,
}

impl Signal {
    /// Makes the work that this thread does or queues from now on heed the signal.
    pub fn bind_to_thread(self: &Arc<Self>) {
        SIGNAL.set(Some(self.clone()));
    }

    fn deadline(&self) -> MutexGuard<'_, Deadline> {
        self.deadline.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn raise(&self) {
        let deadline = self.deadline();
        self.is_raised.store(true, SeqCst);
        deadline.start_grace();
    }

    pub fn lower(&self) {
        let mut deadline = self.deadline();
        if self.is_raised.swap(false, SeqCst) {
            deadline.renew();
        }
    }

    pub fn is_raised(&self) -> bool {
        self.is_raised.load(SeqCst)
    }

    /// Sets a deadline for the drawing that has been queued so far, and stops nothing else.
    pub fn hurry_drawing(&self) {
        let mut deadline = self.deadline();
        deadline.start_grace();
        if !self.is_raised() {
            deadline.renew();
        }
    }

    /// Whether any drawing has missed its deadline since this was last asked.
    pub fn take_dropped_drawing(&self) -> bool {
        self.deadline().was_missed.swap(false, SeqCst)
    }
}

/// When some queued drawing must give up. No time is set until a stop is asked for.
#[derive(Clone, Default)]
pub struct Deadline {
    time: Arc<OnceLock<Instant>>,
    was_missed: Arc<AtomicBool>,
}

impl Deadline {
    /// The one for drawing that this thread queues now.
    pub fn current() -> Self {
        SIGNAL.with_borrow(|signal| signal.as_ref().map(|signal| signal.deadline().clone())).unwrap_or_default()
    }

    fn start_grace(&self) {
        self.time.get_or_init(|| Instant::now() + GRACE);
    }

    fn renew(&mut self) {
        self.time = Arc::default();
    }

    /// Unwinds if the time has passed.
    #[inline(always)]
    pub fn check(&self) {
        if let Some(&time) = self.time.get().filter(|_| CAN_UNWIND) {
            self.give_up_after(time);
        }
    }

    #[cold]
    fn give_up_after(&self, time: Instant) {
        if Instant::now() > time {
            self.was_missed.store(true, SeqCst);
            resume_unwind(Box::new(Stopped));
        }
    }
}

/// Lets checkpoints unwind during `work`, which must catch that itself.
pub fn stoppable<T>(work: impl FnOnce() -> T) -> T {
    let outer = IS_STOPPABLE.replace(true);
    let result = work();
    IS_STOPPABLE.set(outer);
    result
}

/// Unwinds if this thread's sketch is running, and has been told to stop.
#[inline]
pub fn checkpoint() {
    if CAN_UNWIND
        && SIGNAL.with_borrow(|signal| signal.as_ref().is_some_and(|signal| signal.is_raised()))
        && IS_STOPPABLE.get()
    {
        resume_unwind(Box::new(Stopped));
    }
}
