//! One module for each command.

mod bench;
mod draw;
mod experiment;
mod export;
mod online;
mod play;
mod probe;
mod prove;
mod shell;
mod solve;
mod strategy;
mod value;
mod verify;

use crate::cli::context::Context;
use crate::cli::failure::Failure;

/// Each command's help is the comment on its `Args`.
#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Probe(probe::Args),
    Verify(verify::Args),
    Prove(prove::Args),
    #[command(mut_args = online::reworded)]
    Online(online::Args),
    Export(export::Args),
    Experiment(experiment::Args),
    Value(value::Args),
    Strategy(strategy::Args),
    Play(play::Args),
    Draw(draw::Args),
    Bench(bench::Args),
    Completions(shell::CompletionArgs),
    Man(shell::ManArgs),
}

impl Command {
    pub fn can_share_work(&self) -> bool {
        matches!(self, Command::Solve(_) | Command::Prove(_) | Command::Online(_) | Command::Bench(_))
    }

    pub fn run(&self, context: &Context) -> Result<(), Failure> {
        if !matches!(self, Command::Play(_)) {
            context.stop_gently_on_signals();
        }
        match self {
            Command::Solve(args) => solve::run(args, context),
            Command::Probe(args) => probe::run(args, context),
            Command::Verify(args) => verify::run(args, context),
            Command::Prove(args) => prove::run(args, context),
            Command::Online(args) => online::run(args, context),
            Command::Export(args) => export::run(args, context),
            Command::Experiment(args) => experiment::run(args, context),
            Command::Value(args) => value::run(args, context),
            Command::Strategy(args) => strategy::run(args, context),
            Command::Play(args) => play::run(args, context),
            Command::Draw(args) => draw::run(args, context),
            Command::Bench(args) => bench::run(args, context),
            Command::Completions(args) => shell::completions(args, context),
            Command::Man(args) => shell::man(args, context),
        }
    }
}
