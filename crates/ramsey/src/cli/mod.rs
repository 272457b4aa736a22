//! The `ramsey` program, which turns flags into requests and prints the answers.

mod advice;
mod args;
mod commands;
mod context;
mod failure;
mod files;
mod job;
mod progress;
mod report;

use clap::Parser;
use context::Context;
use failure::Failure;
use job::Job;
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
    match Job::join(cli.command.can_share_work()) {
        Ok(job) => {
            let job = &*Box::leak(Box::new(std::sync::Arc::new(job)));
            job.run(cli.common.json, || cli.command.run(&Context::new(&cli.common, job)?))
        }
        Err(failure) => failure.report(cli.common.json),
    }
}
