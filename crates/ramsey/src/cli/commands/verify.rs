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
    let mut request =
        VerifyRequest { deep: args.deep, position: args.position.clone(), ..VerifyRequest::new(&args.file) };
    if args.game.is_given() {
        // Only the file tells which kind of game the flags name.
        request.online = Some(args.game.clone());
        match args.game.game(&context.library) {
            Ok(game) => request.game = Some(game),
            Err(error) => _ = args.game.online(&PositionSpec::default(), &context.library).map_err(|_| error)?,
        }
    }
    context.show(&crate::verify(&request, &context.library)?)
}
