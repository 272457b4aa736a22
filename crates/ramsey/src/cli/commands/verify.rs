//! `ramsey verify`: checks a certificate or a table.

use crate::cli::args::{GameArgs, PositionArgs};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_rules::{Game, Position};
use ramsey_run::Progress;
use ramsey_table::Table;
use ramsey_table::file::MAGIC;
use ramsey_table::verify::{content_digest, verify_values};
use serde_json::{Value as Json, json};
use std::io::Read;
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
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let wanted = args.game.is_given().then(|| args.game.game(crate::cli::files::library())).transpose()?;
    let (mut file, mut top) = (files::open(&args.file)?, Vec::new());
    (&mut file).take(MAGIC.len() as u64).read_to_end(&mut top).map_err(Failure::io(&args.file))?;
    let (fields, claim) = match is_table(&top) {
        true if files::is_standard(&args.file) => Err(Failure::input("a table cannot be read from standard input")),
        true => verify_table(args, wanted.as_ref(), context),
        false => verify_certificate(args, wanted.as_ref(), top.chain(file), context),
    }?;
    let text = format!(
        "{} is valid.\n{claim}\nDigest: {}",
        args.file.display(),
        fields["digest"].as_str().unwrap_or_default()
    );
    context.answer(report::merged([json!({"valid": true, "claim": claim}), fields]), text)
}

/// A damaged magic number still counts if most of it is there, so that the message is about a table.
fn is_table(top: &[u8]) -> bool {
    top.iter().zip(MAGIC).filter(|(found, expected)| found == expected).count() > 10
}

fn check_subject(args: &Args, wanted: Option<&Game>, game: &Game, start: &Position) -> Result<(), Failure> {
    let wanted = wanted.unwrap_or(game);
    let wanted_start =
        args.position.is_given().then(|| args.position.position(wanted, crate::cli::files::library())).transpose()?;
    if wanted != game || wanted_start.is_some_and(|wanted| wanted != *start) {
        let (found, wanted) =
            (report::subject_text(game, start), report::subject_text(wanted, &wanted_start.unwrap_or(wanted.start())));
        return Err(Failure::invalid_file(&args.file, format!("it is about {found}, not about {wanted}"))
            .with(report::subject_fields(game, start)));
    }
    Ok(())
}

fn verify_certificate(
    args: &Args,
    wanted: Option<&Game>,
    file: impl Read,
    context: &Context,
) -> Result<(Json, String), Failure> {
    let verified = crate::certificate::check(file, &args.file, context.run())?;
    let subject = match ramsey_certificate::subject(verified.header().text()) {
        Some((game, start)) => {
            check_subject(args, wanted, &game, &start).map(|()| report::subject_fields(&game, &start))?
        }
        None if wanted.is_none() && !args.position.is_given() => json!({}),
        None => {
            return Err(Failure::invalid_file(
                &args.file,
                format!("it is about another game: {}", verified.header().describe_game()),
            ));
        }
    };
    let figures = json!({"kind": "certificate", "digest": verified.digest(), "lemmas": verified.lemmas()});
    Ok((
        report::merged([report::outcome_fields(crate::certificate::outcome(&verified)), subject, figures]),
        verified.describe(),
    ))
}

fn verify_table(args: &Args, wanted: Option<&Game>, context: &Context) -> Result<(Json, String), Failure> {
    let mut table = Table::open(&args.file)?;
    table.set_cache_limit(context.budget.memory / 2);
    let (game, start) = (table.game(), table.start());
    check_subject(args, wanted, game, start)?;
    let bytes = std::fs::metadata(&args.file).ok().map(|found| found.len());
    let watch = |bytes: u64| {
        context.progress.advance(bytes);
        context.budget.poll().map_err(Failure::from)
    };
    context.progress.begin("Comparing checksums", bytes);
    let digest = content_digest(&table, &watch)?;
    let value = table
        .value(start)
        .map_err(|error| Failure::invalid_file(&args.file, format!("the start has no value: {error}")))?;
    let says = format!("for {}, {}", report::subject_text(game, start), report::value_text(value));
    let claim = if args.deep {
        context.progress.begin("Checking values", bytes);
        verify_values(&table, &watch)?;
        format!("Every value follows from its successors: {says}.")
    } else {
        format!("The table is intact, and says that {says}. Only --deep or a certificate checks that.")
    };
    let layers = table.classes_by_layer();
    let classes = layers.iter().fold(0u64, |sum, &classes| sum.saturating_add(classes));
    let figures = json!({"kind": "table", "digest": digest, "deep": args.deep, "engine": table.indexing().to_string(), "classes": classes, "layers": layers});
    Ok((report::merged([report::value_fields(value), report::subject_fields(game, start), figures]), claim))
}
