//! Lets a render tidy up when it is told to stop.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::script::Control;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long tidying up may take before the program ends anyway.
const GRACE: Duration = Duration::from_secs(5);

/// Holds back Ctrl+C and `kill` until [`StopSignal::obey`].
#[derive(Clone, Default)]
pub struct StopSignal(Arc<AtomicUsize>);

impl StopSignal {
    /// A signal interrupts the script that `control` belongs to.
    pub fn catch(control: Arc<Control>) -> Self {
        let stop = Self::default();
        for signal in [SIGINT, SIGTERM] {
            // Failing that, the signal ends the program at once.
            _ = signal_hook::flag::register_usize(signal, stop.0.clone(), signal as usize);
        }
        let watched = stop.clone();
        std::thread::spawn(move || {
            while !watched.has_come() {
                std::thread::sleep(POLL_INTERVAL);
            }
            control.interrupt();
            std::thread::sleep(GRACE);
            watched.obey();
        });
        stop
    }

    pub fn has_come(&self) -> bool {
        self.0.load(SeqCst) != 0
    }

    /// If a signal came, ends the program as it would have, so that a shell's loop stops too.
    pub fn obey(&self) {
        if self.has_come() {
            _ = signal_hook::low_level::emulate_default_handler(self.0.load(SeqCst) as i32);
        }
    }
}
