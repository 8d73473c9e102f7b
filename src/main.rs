/// Sketches make and drop small arrays and strings by the thousand.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    sketch::run_command_line()
}

/// WebAssembly has no command line.
#[cfg(target_family = "wasm")]
fn main() {}
