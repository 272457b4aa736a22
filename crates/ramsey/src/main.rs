//! The `ramsey` program.

fn main() -> std::process::ExitCode {
    ramsey::cli::main()
}
