/// Sketches make and drop small arrays and strings by the thousand.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    sketch::room::restart_frugally_if_capped();
    sketch::cli::main()
}
