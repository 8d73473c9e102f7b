//! Saves a GIF that is being made when the process is ended from inside, as Cmd+Q does on macOS.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::player::Show;

static PLAYING: Mutex<Option<Show>> = Mutex::new(None);

fn playing() -> MutexGuard<'static, Option<Show>> {
    PLAYING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Until this is dropped, `exit` ends the show first.
pub struct EndsOnExit(());

impl EndsOnExit {
    #[allow(unsafe_code, reason = "only the C library can tell of `exit`")]
    pub fn new(show: &Show) -> Self {
        static REGISTERED: Once = Once::new();
        // SAFETY: the handler is a plain function, and does not unwind.
        REGISTERED.call_once(|| _ = unsafe { libc::atexit(end_show) });
        *playing() = Some(show.clone());
        Self(())
    }
}

impl Drop for EndsOnExit {
    fn drop(&mut self) {
        *playing() = None;
    }
}

extern "C" fn end_show() {
    // This thread's own variables are gone by now.
    _ = playing().take().map(|show| std::thread::Builder::new().spawn(move || show.end()).map(|thread| thread.join()));
}
