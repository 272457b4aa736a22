//! `ramsey verify`: checks a certificate or a table.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::{GameSpec, PositionSpec, VerifyRequest};
use std::path::PathBuf;

/// Check a certificate or a table, and say what it proves
///
/// With game flags, also check that the file is about that game; with a position, that it starts there.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey verify out/sim-k6.cert.zst -n 6\n  ramsey verify out/sim-k6.table --deep")]
pub struct Args {
    /// A table or a certificate, which may be - for standard input
    file: PathBuf,
    /// For a table, also check that every value follows from its successors, and count the classes
    #[arg(long)]
    deep: bool,
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: PositionSpec,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.is_given().then(|| args.game.game(&context.library)).transpose()?;
    let request = VerifyRequest { file: args.file.clone(), deep: args.deep, game, position: args.position.clone() };
    context.show(&crate::verify(&request, &context.library)?)
}
