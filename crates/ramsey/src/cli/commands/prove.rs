//! `ramsey prove`: the winner by search, and a checked certificate.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::{GameSpec, PositionSpec, ProveRequest, Subject};
use std::path::PathBuf;

/// Find the winner of a game or a position by search, with no table, and write and check a certificate
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey prove -n 9\n  ramsey prove -n 12 --colors 1 --no-certificate\n  \
                        ramsey prove --game sim4 --moves @endgame.txt --time-limit 10m")]
pub struct Args {
    /// The folder for the certificate and the checkpoint
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Only search
    #[arg(long)]
    no_certificate: bool,
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: PositionSpec,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let subject = Subject::read(&args.game, &args.position, &context.library)?;
    let request = ProveRequest { certificate: !args.no_certificate, ..ProveRequest::new(subject, &args.out) };
    context.show(&crate::prove(&request, &context.library)?)
}
