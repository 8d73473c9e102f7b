//! Lets a render tidy up when it is told to stop.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::script::Control;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long tidying up may take before the program ends anyway.
const GRACE: Duration = Duration::from_secs(5);

/// Holds back Ctrl+C and `kill` until [`StopSignal::obey`].
#[derive(Clone, Default)]
pub struct StopSignal {
    number: Arc<AtomicUsize>,
    scripts: Arc<Mutex<Vec<Weak<Control>>>>,
}

impl StopSignal {
    pub fn catch() -> Self {
        let stop = Self::default();
        for signal in [SIGINT, SIGTERM] {
            // Failing that, the signal ends the program at once.
            _ = signal_hook::flag::register_usize(signal, stop.number.clone(), signal as usize);
        }
        let watched = stop.clone();
        std::thread::spawn(move || {
            while !watched.has_come() {
                std::thread::sleep(POLL_INTERVAL);
            }
            watched.interrupt_scripts();
            std::thread::sleep(GRACE);
            watched.obey();
        });
        stop
    }

    /// Makes a signal interrupt the script that `control` belongs to.
    pub fn guard(&self, control: &Arc<Control>) {
        let mut scripts = self.scripts();
        scripts.retain(|script| script.strong_count() > 0);
        scripts.push(Arc::downgrade(control));
        if self.has_come() {
            control.interrupt();
        }
    }

    pub fn interrupt_scripts(&self) {
        self.scripts().iter().filter_map(Weak::upgrade).for_each(|control| control.interrupt());
    }

    fn scripts(&self) -> MutexGuard<'_, Vec<Weak<Control>>> {
        self.scripts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_come(&self) -> bool {
        self.number.load(SeqCst) != 0
    }

    /// If a signal came, ends the program as it would have, so that a shell's loop stops too.
    pub fn obey(&self) {
        /// What Windows' own handler gives for Ctrl+C. signal-hook would abort there, which looks like a crash.
        const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
        if self.has_come() && cfg!(windows) {
            std::process::exit(STATUS_CONTROL_C_EXIT as i32);
        } else if self.has_come() {
            _ = signal_hook::low_level::emulate_default_handler(self.number.load(SeqCst) as i32);
        }
    }
}
