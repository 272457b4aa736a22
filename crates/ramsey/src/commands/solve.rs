//! `ramsey solve`: the table of a game, and a checked certificate.

use crate::args::{GameArgs, PositionArgs};
use crate::context::Context;
use crate::failure::{Failure, Kind};
use crate::{certificates, report};
use bytesize::ByteSize;
use ramsey_check::Verified;
use ramsey_retrograde::{Engine, Estimate, TABLE_EXTENSION};
use ramsey_rules::{Game, Position, Value};
use ramsey_run::Checkpoint;
use ramsey_table::Table;
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A run that is estimated to take at least this long says so before it begins.
const LONG_RUN: Duration = Duration::from_secs(3);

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
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    Auto,
    General,
    Blocks,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game()?;
    let start = args.position.position(&game)?;
    context.agree_on(&game, &start)?;
    if let Some(end) = game.end(&start) {
        let (json, text) = report::finished(&game, &start, end);
        return context.answer(
            report::merged([json, json!({"classes": null, "layers": null, "table": null, "certificate": null})]),
            text,
        );
    }
    let engine = match args.engine {
        EngineChoice::Auto => None,
        EngineChoice::General => Some(Engine::General),
        EngineChoice::Blocks => Some(Engine::Blocks),
    };
    let estimate = ramsey_retrograde::estimate(&game, &start, engine, &ramsey_run::Budget::unlimited())?;
    let (subject, forecast) = (report::subject_fields(&game, &start), Forecast::new(&estimate, context));
    if args.estimate {
        let text = format!(
            "{}: {}. That {} in the {} allowed.",
            report::subject_text(&game, &start),
            forecast.text(),
            if forecast.fits { "fits" } else { "does not fit" },
            ByteSize(context.budget.memory)
        );
        return context.answer(report::merged([subject, forecast.fields()]), text);
    }
    if !forecast.fits {
        let message = format!(
            "{} is too large for the {} of memory allowed: {}",
            report::subject_text(&game, &start),
            ByteSize(context.budget.memory),
            forecast.text()
        );
        let advice = "`ramsey prove` finds a winner by search, with no table, and `ramsey experiment` gives estimates";
        return Err(Failure::new(Kind::Memory, message).and(advice).with(report::merged([
            subject,
            report::unknown_fields(&game),
            forecast.fields(),
        ])));
    }
    if forecast.seconds >= LONG_RUN.as_secs_f64() {
        context.run().progress.note(&format!("{}: {}.", report::subject_text(&game, &start), forecast.text()));
    }
    context.stop_gently_on_signals();
    solve(args, &game, &start, &estimate, context).map_err(|failure| failure.with(subject))
}

fn solve(args: &Args, game: &Game, start: &Position, estimate: &Estimate, context: &Context) -> Result<(), Failure> {
    let checkpoint = context.checkpoint(&args.out, "solve", game, start)?;
    let resumable = |failure: Failure| match failure.kind {
        Kind::Invalid | Kind::Input => failure,
        _ => failure.and(format!("The same command goes on from the checkpoint in {}", checkpoint.folder().display())),
    };
    let unsolved = |failure: Failure| {
        let whole = format!(
            "The winner is unknown; the whole table takes an estimated {}",
            Forecast::new(estimate, context).time()
        );
        if failure.kind.is_budget() { failure.and(whole).with(report::unknown_fields(game)) } else { failure }
    };
    let unfinished = ramsey_retrograde::solve(game, start, estimate, &checkpoint, context.run())
        .map_err(|error| resumable(unsolved(error.into())))?;
    if !context.job.is_leader() {
        return Ok(());
    }
    let mut table = Table::open(&unfinished)?;
    table.set_cache_limit(context.budget.memory / 2);
    let (value, layers) = (table.value(start)?, table.classes_by_layer());
    let results =
        json!({"classes": layers.iter().sum::<u64>(), "layers": layers, "engine": estimate.engine.to_string()});
    let results = report::merged([report::value_fields(value), results]);

    let destination = |extension: &str| args.out.join(format!("{}.{extension}", game.file_stem(start)));
    let (table_path, certificate_path) = (destination(TABLE_EXTENSION), destination(ramsey_certificate::EXTENSION));
    let uncertified = |failure: Failure| match failure.kind {
        Kind::Invalid | Kind::Input => failure,
        _ => {
            let known = format!(
                "The table is done, and says without a certificate: {}; --no-certificate keeps it as it is",
                report::value_text(value)
            );
            resumable(failure.and(known)).with(results.clone())
        }
    };
    let verified = (!args.no_certificate)
        .then(|| certify(table, value, &checkpoint, &certificate_path, context))
        .transpose()
        .map_err(uncertified)?;
    ramsey_run::publish(&unfinished, &table_path)?;
    checkpoint.remove()?;

    let seconds = context.began.elapsed().as_secs_f64();
    let lines = [
        format!("{}: {}.", report::subject_text(game, start), report::value_text(value)),
        format!("Classes:      {}, valued by the {} engine", report::count(layers.iter().sum()), estimate.engine),
        format!("Table:        {}", report::file_text(&table_path)),
        certificates::lines(verified.as_ref(), &certificate_path),
    ];
    let files = json!({
        "table": table_path.to_string_lossy(),
        "certificate": verified.as_ref().map(|_| certificate_path.to_string_lossy()),
        "certificate_digest": verified.as_ref().map(Verified::digest),
        "finished": false,
        "seconds": seconds,
    });
    context.answer(report::merged([report::subject_fields(game, start), results, files]), lines.join("\n"))
}

/// Writes the certificate, and puts it in its place once the checker has accepted it.
fn certify(
    table: Table,
    value: Value,
    checkpoint: &Checkpoint,
    destination: &Path,
    context: &Context,
) -> Result<Verified, Failure> {
    let (game, start, unchecked) = (table.game().clone(), *table.start(), certificates::unchecked_path(checkpoint));
    ramsey_retrograde::write_certificate(&table, &unchecked, &checkpoint.path("lemmas"), context.run())?;
    drop(table);
    certificates::publish(checkpoint, destination, (&game, &start, value.outcome), context)
}

/// An estimate, applied to this job's processes and threads.
struct Forecast<'a> {
    estimate: &'a Estimate,
    memory: f64,
    seconds: f64,
    fits: bool,
}

impl<'a> Forecast<'a> {
    fn new(estimate: &'a Estimate, context: &Context) -> Forecast<'a> {
        let ranks = context.run().ranks.count();
        let (memory, seconds) =
            (estimate.memory_apiece(ranks), estimate.cpu_seconds() / (ranks * rayon::current_num_threads()) as f64);
        Forecast { estimate, memory, seconds, fits: memory <= context.budget.memory as f64 }
    }

    fn fields(&self) -> Json {
        json!({"estimate": {
            "engine": self.estimate.engine.to_string(),
            "classes": self.estimate.classes.round(),
            "memory_bytes": self.memory.round(),
            "disk_bytes": self.estimate.disk.round(),
            "seconds": self.seconds,
            "fits": self.fits,
        }})
    }

    fn time(&self) -> String {
        const YEAR: f64 = 365.25 * 86400.0;
        match self.seconds {
            ..1.0 => "1 second or less".into(),
            ..YEAR => indicatif::HumanDuration(Duration::from_secs_f64(self.seconds)).to_string(),
            _ => format!("{:.0e} years", self.seconds / YEAR),
        }
    }

    fn text(&self) -> String {
        let bytes =
            |bytes: f64| if bytes < 1e18 { ByteSize(bytes as u64).to_string() } else { format!("{bytes:.0e} bytes") };
        let (estimate, more) = (self.estimate, if self.estimate.is_partial { "more than " } else { "" });
        let classes = if estimate.classes < 1e3 {
            format!("{:.0}", estimate.classes)
        } else {
            format!("{:.0e}", estimate.classes)
        };
        format!(
            "its table is estimated at {more}{classes} classes, {} of memory, {} of disk and {}",
            bytes(self.memory),
            bytes(estimate.disk),
            self.time()
        )
    }
}
