//! `ramsey solve`: the table of a game, and a checked certificate.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::{Engine, GameSpec, PositionSpec, SolveRequest, Subject};
use std::path::PathBuf;

/// Value every position of a game, write its table and its certificate, and check the certificate
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey solve -n 7\n  ramsey solve --game sim+ --no-certificate --json")]
pub struct Args {
    /// The folder for the table, the certificate and the checkpoint
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Write only the table
    #[arg(long)]
    no_certificate: bool,
    /// How to solve: blocks is for two players with their own colors on a complete board
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    engine: EngineChoice,
    /// Only print the memory, disk and time that the run would take
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: PositionSpec,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    Auto,
    General,
    Blocks,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let subject = Subject::read(&args.game, &args.position, &context.library)?;
    let engine = match args.engine {
        EngineChoice::Auto => None,
        EngineChoice::General => Some(Engine::General),
        EngineChoice::Blocks => Some(Engine::Blocks),
    };
    let request = SolveRequest { engine, certificate: !args.no_certificate, ..SolveRequest::new(subject, &args.out) };
    if args.estimate && request.subject.final_value().is_none() {
        return context.show(&crate::estimate(&request, &context.library)?);
    }
    context.show(&crate::solve(&request, &context.library)?)
}
