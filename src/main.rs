fn main() -> std::process::ExitCode {
    sketch::cli::main()
}
