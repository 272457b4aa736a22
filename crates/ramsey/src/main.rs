//! The `ramsey` program.

#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: ramsey::cli::limits::Allocator = ramsey::cli::limits::Allocator;

fn main() -> std::process::ExitCode {
    ramsey::cli::main()
}
