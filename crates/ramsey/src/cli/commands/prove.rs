//! `ramsey prove`: the winner by search, and a checked certificate.

use crate::cli::boards;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::{Game, GameSpec, PositionSpec, ProveRequest, Proved, Subject};
use std::path::PathBuf;

/// Find the winner of a game or a position by search, with no table, and write and check a certificate
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey prove -n 9\n  ramsey prove -n 12 --colors 1 --no-certificate\n  \
                        ramsey prove -n 7 --moves 'AB CD' --each-move --length\n  \
                        ramsey prove --game sim4 --moves @endgame.txt --time-limit 10m")]
pub struct Args {
    /// The folder for the certificate and the checkpoint [default: out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only search
    #[arg(long)]
    no_certificate: bool,
    /// Give the result of every move too
    #[arg(long)]
    each_move: bool,
    /// Find how many edges are colored at the end, if the winner hurries and the loser stalls
    #[arg(long)]
    length: bool,
    /// Write nothing but the certificate. A run that is stopped then starts over
    #[arg(long)]
    no_checkpoint: bool,
    #[arg(long, value_name = "FILE", help = boards::HELP)]
    boards: Option<String>,
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: PositionSpec,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let prove = |game: Game, library: &crate::Context| {
        let subject = Subject::read_in(game, &args.position, library)?;
        let request = ProveRequest {
            certificate: !args.no_certificate,
            keep: args.boards.is_none() || args.out.is_some(),
            checkpoint: args.boards.is_none() && !args.no_checkpoint,
            each_move: args.each_move,
            length: args.length,
            ..ProveRequest::new(subject, boards::folder(&args.out, &args.boards))
        };
        crate::prove(&request, library)
    };
    let brief = |proved: &Proved| {
        let moves =
            proved.moves.iter().flatten().map(|its| format!("\t{}: {}", its.name, crate::words::value(its.value)));
        boards::brief(proved.value, proved.certificate.is_some()) + &moves.collect::<String>()
    };
    match &args.boards {
        Some(file) => boards::run((file, &args.game), context, prove, brief),
        None => context.show(&prove(args.game.game(&context.library)?, &context.library)?),
    }
}
