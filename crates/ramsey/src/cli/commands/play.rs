//! `ramsey play`: a game in the terminal, or on a page.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::terminal::Terminal;
use crate::files::is_standard;
use crate::play::{self, GameSoFar, PlayRequest, Side, TableSource};
use crate::{Error, GameSpec, OnlineGame, PositionSpec, Progress};
use ramsey_play::Level;
use std::path::{Path, PathBuf};

/// Play in the terminal or in a browser, against the computer or another person
///
/// Here --time-limit is the computer's time for each edge where it has no table [default: 2s]. With --web it
/// is the time for making the table.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey play --human second\n  ramsey play --web -n 7\n  \
                        ramsey play --certificate out/sim-k6.cert.zst\n  \
                        ramsey play --human painter --target K3,C4")]
pub struct Args {
    /// The seats that people take, such as second or red,blue; or all, or none. builder or painter plays the game
    /// of `ramsey online` [default: whoever is to move, or loses to a certificate]
    #[arg(long, value_name = "PLAYERS")]
    human: Option<String>,
    /// easy, medium, hard or perfect
    #[arg(long, default_value = "perfect")]
    level: Level,
    /// Keep the game in this file after every move, for --moves @FILE
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The file in which the computer remembers your replies [default: ramsey/learning.json in your data folder]
    #[arg(long, value_name = "FILE")]
    learning: Option<PathBuf>,
    /// Neither read nor write a learning file
    #[arg(long, conflicts_with = "learning")]
    no_learning: bool,
    /// Play against the strategy in this certificate, which also names the game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["table", "level", "learning"])]
    certificate: Option<PathBuf>,
    /// Write the game as a page in the folder --out, and open it in a browser
    #[arg(long, conflicts_with_all = ["record", "learning", "no_learning"])]
    web: bool,
    #[command(flatten)]
    so_far: GameSoFarArgs,
}

#[derive(clap::Args)]
pub struct GameSoFarArgs {
    /// A table from `ramsey solve`, which also names the game [default: one in --out, or made on the spot]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The folder in which `ramsey solve` left its tables
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: PositionSpec,
}

impl GameSoFarArgs {
    pub fn read(&self, context: &crate::Context) -> Result<(GameSoFar, TableSource), Error> {
        GameSoFar::read(&self.game, &self.position, self.table.as_deref(), &self.out, context)
    }

    pub fn read_online(&self, context: &crate::Context) -> Result<OnlineGame, Failure> {
        if self.table.is_some() || self.out != Path::new("out") {
            return Err(Failure::input(
                "--table and --out belong to the other games; Builder and Painter have no table",
            ));
        }
        Ok(self.game.online(&self.position, context)?)
    }
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    if [&args.record, &args.learning].into_iter().flatten().any(|path| is_standard(path)) {
        return Err(Failure::input("--record and --learning need a file, as the game uses standard input and output"));
    }
    if let Some(certificate) = &args.certificate {
        let reason = match args.human.as_deref().and_then(Side::named) {
            _ if is_standard(certificate) => Some("needs a file, as the game uses standard input"),
            _ if args.web => {
                Some("does not go with --web: the page holds the value of every position, and a certificate has none")
            }
            side => side.map(|_| "does not go with Builder and Painter, whom the computer plays by search"),
        };
        reason.map_or(Ok(()), |reason| Err(Failure::input(format!("--certificate {reason}"))))?;
    }
    let untimed = context.library.clone().without_deadline();
    if let Some(side) = args.human.as_deref().and_then(Side::named) {
        if args.web || args.level != Level::Perfect || args.record.is_some() || args.learning.is_some() {
            return Err(Failure::input("--web, --level, --record and --learning do not go with Builder and Painter"));
        }
        let (game, console) = (args.so_far.read_online(&untimed)?, Terminal::new(context.args.json));
        let played = play::play_online((&game, side), context.args.time_limit, &console, &untimed)?;
        return if context.args.json { context.show_json(&played) } else { Ok(()) };
    }
    let (so_far, tables, proof) = match &args.certificate {
        None => args.so_far.read(&untimed).map(|(so_far, tables)| (so_far, tables, None))?,
        Some(certificate) => {
            let GameSoFarArgs { game, position, out, .. } = &args.so_far;
            let (so_far, tables, proof) = GameSoFar::read_certified(game, position, certificate, out, &untimed)?;
            context.progress.clear();
            (so_far, tables, Some(proof))
        }
    };
    let request = PlayRequest {
        so_far,
        tables,
        proof,
        human: args.human.clone(),
        level: args.level,
        record: args.record.clone(),
        learning: args.learning.clone(),
        no_learning: args.no_learning,
        time_limit: context.args.time_limit,
        seed: context.args.seed,
    };
    if !args.web {
        let played = play::play(request, &Terminal::new(context.args.json), &untimed)?;
        return if context.args.json { context.show_json(&played) } else { Ok(()) };
    }
    context.stop_gently_on_signals();
    let page = play::page(request, &context.library)?;
    context.show(&page)?;
    if let Err(error) = std::path::absolute(&page.html).and_then(open::that_detached) {
        context.progress.note(&format!("No browser could be started ({error}), so open the page yourself."));
    }
    Ok(())
}
