//! The `ramsey` program, which turns flags into requests and prints the answers.

mod advice;
mod args;
mod boards;
mod commands;
mod context;
mod failure;
mod job;
#[cfg(unix)]
pub mod limits;
mod progress;
mod terminal;

use clap::Parser;
use context::Context;
use failure::Failure;
use std::process::ExitCode;

/// An exhaustive solver and proof tool for Sim and other graph Ramsey games.
#[derive(Parser)]
#[command(name = "ramsey", version, max_term_width = 110, after_help = "Example:\n  ramsey solve -n 7")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    common: args::CommonArgs,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && std::env::args_os().any(|arg| arg == "--json") => {
            return Failure::from(error).report(true);
        }
        Err(error) => error.exit(),
    };
    #[cfg(unix)]
    limits::survive(cli.common.json);
    let world = match job::join(cli.command.can_share_work()) {
        Ok(world) => world.map(std::sync::Arc::new),
        Err(failure) => return failure.report(cli.common.json),
    };
    job::run(world.as_deref(), cli.common.json, || {
        let context = Context::new(&cli.common, world.clone());
        cli.common.memory.and_then(|size| size.warning()).inspect(|warning| context.warn(warning));
        cli.command.run(&context).map_err(|failure| failure.with(context.inputs_field()))
    })
}
