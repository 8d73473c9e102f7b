//! Asks the system for memory ahead of need, since an allocation that fails ends the program.

use std::sync::LazyLock;

/// Whether blocks of these sizes could all be had at once. They are never written to, so asking is quick.
pub fn has_room(sizes: impl IntoIterator<Item = usize>) -> bool {
    let reserve = |size| {
        let mut block = Vec::<u8>::new();
        block.try_reserve_exact(size).ok().map(|()| std::hint::black_box(block))
    };
    sizes.into_iter().map(reserve).collect::<Option<Vec<_>>>().is_some()
}

/// `bytes` as blocks of a modest size, for work that does not need them in one piece.
pub fn in_pieces(bytes: usize) -> impl Iterator<Item = usize> {
    const PIECE: usize = 32 << 20;
    std::iter::repeat_n(PIECE, bytes.div_ceil(PIECE))
}

/// Whether the program's address space is capped, as by `ulimit -v`. Memory that is only reserved counts there too.
pub fn is_capped() -> bool {
    static IS_CAPPED: LazyLock<bool> = LazyLock::new(|| {
        let limits = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
        let cap = limits.lines().find_map(|line| line.strip_prefix("Max address space"));
        cap.is_some_and(|cap| !cap.trim_start().starts_with("unlimited"))
    });
    cfg!(target_os = "linux") && *IS_CAPPED
}

/// The stack that the deepest recursion of a sketch needs. Only the part that is used takes memory, but all of it
/// counts against a cap.
pub fn deep_stack_bytes() -> usize {
    if is_capped() { 256 << 20 } else { 512 << 20 }
}

/// For a thread that may run a sketch. Windows commits the whole of a stack that is added later, but only reserves a
/// thread's own.
pub fn deep_thread() -> std::thread::Builder {
    let thread = std::thread::Builder::new();
    if cfg!(windows) { thread.stack_size(deep_stack_bytes()) } else { thread }
}

/// Under a cap, starts the program again with allocators that reserve little: left alone, they would take 1.3 GB.
/// They read these settings only as the program starts. Call this first.
#[cfg(target_os = "linux")]
pub fn restart_frugally_if_capped() {
    use std::os::unix::process::CommandExt;

    const SETTINGS: [(&str, &str); 4] = [
        ("MIMALLOC_ARENA_RESERVE", "32MiB"),
        // Large blocks then go back to the system as soon as they are freed.
        ("MIMALLOC_ARENA_MAX_OBJECT_SIZE", "8MiB"),
        ("MIMALLOC_REMAP_THRESHOLD", "0"),
        ("MALLOC_ARENA_MAX", "1"),
    ];
    let missing: Vec<_> = SETTINGS.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()).collect();
    if is_capped()
        && !missing.is_empty()
        && let Ok(program) = std::env::current_exe()
    {
        // It returns only if it fails, and the program then goes on as it is.
        _ = std::process::Command::new(program).args(std::env::args_os().skip(1)).envs(missing).exec();
    }
}
