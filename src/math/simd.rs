//! Which vector instructions to use.

use std::sync::LazyLock;

use fearless_simd::Level;

#[cfg(feature = "internals")]
thread_local! {
    /// Lets a test run what the oldest processors do, for the sketches that its thread starts.
    pub static USES_BASELINE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// The best that this processor has.
#[inline]
pub fn level() -> Level {
    static BEST: LazyLock<Level> = LazyLock::new(Level::new);
    #[cfg(feature = "internals")]
    if USES_BASELINE.get() {
        return Level::baseline();
    }
    *BEST
}
