//! `ramsey strategy minimize`.

use super::{counted, found, game_field, in_file, read_strategy, strategy_fields};
use crate::cli::args::GameArgs;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_run::Run;
use ramsey_strategy::{EXTENSION, Minimized, Otherwise, Playbook, Problem, Seat, winning_seat, write_certificate};
use serde_json::json;
use std::path::{Path, PathBuf};

/// Find the winning strategy with the fewest classes to learn, and a lower bound
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey strategy minimize --conflicts 1000")]
pub struct Args {
    /// Where a class is not learned, follow the rules of this strategy [default: take any safe edge]
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Learn every class that is met, even where any safe edge wins
    #[arg(long, conflicts_with = "rules")]
    complete: bool,
    /// Report the best so far after this many conflicts of the SAT solver
    #[arg(long, value_name = "N", default_value_t = 300_000)]
    conflicts: u64,
    /// The folder for the strategy and its certificate
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Also write the problem to that folder as WCNF, for another MaxSAT solver
    #[arg(long)]
    wcnf: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game(crate::cli::files::library())?;
    let given = args.rules.as_deref().map(read_strategy).transpose()?;
    let (seat, rules) = match &given {
        Some(strategy) => (Seat::new(&game, strategy.player)?, &strategy.rules[..]),
        None => (winning_seat(&game, &context.budget)?, &[][..]),
    };
    let (otherwise, name, elsewhere) = match (args.complete, rules) {
        (true, _) => (Otherwise::Never, "complete", "and meeting no other"),
        (_, []) => (Otherwise::Follow(rules), "minimal", "and taking any safe edge elsewhere"),
        _ => (Otherwise::Follow(rules), "minimal-with-rules", "and following the rules elsewhere"),
    };
    let stem = format!("{}-{name}", game.file_stem(&game.start()));
    let path = |extension: &str| args.out.join(format!("{stem}.{extension}"));
    let (strategy_path, certificate_path) = (path(EXTENSION), path(ramsey_certificate::EXTENSION));
    std::fs::create_dir_all(&args.out).map_err(Failure::io(&args.out))?;

    let problem = Problem::new(seat, otherwise, context.run())?;
    let wcnf_path = args.wcnf.then(|| path("wcnf"));
    if let Some(path) = &wcnf_path {
        files::write_bytes(path, problem.to_wcnf())?;
    }
    let budget = found::finding_budget(context);
    let run = Run { budget: &budget, ..context.run() };
    let Minimized { strategy, reported_bound } = problem.minimize(args.conflicts, context.args.seed.unwrap_or(0), run);

    let learned = counted(strategy.exceptions.len(), "class");
    let summary = format!("The {} player wins by learning {learned} {elsewhere}.", seat.player);
    let bound = format!("Lower bound: {reported_bound}, solver-reported.");
    let census = found::save(seat, &strategy, &format!("{summary} {bound}"), &strategy_path, context)?;
    certify(&Playbook::new(seat, &strategy).map_err(in_file(&strategy_path))?, &certificate_path, context)?;

    let fields = json!({
        "classes": census.classes,
        "lower_bound": reported_bound,
        "lower_bound_status": "solver-reported",
        "strategy": strategy_path.to_string_lossy(),
        "certificate": certificate_path.to_string_lossy(),
        "wcnf": wcnf_path.as_deref().map(Path::to_string_lossy),
    });
    let gap = match reported_bound == strategy.exceptions.len() {
        true => "If the solver is right, this is the fewest.",
        false => "More --conflicts or time may narrow the gap.",
    };
    let text = format!(
        "{game}\n{summary}\n{bound} {gap}\nStrategy, checked over every tie: {}\nCertificate, checked: {}{}",
        strategy_path.display(),
        certificate_path.display(),
        wcnf_path.map(|path| format!("\nProblem: {}", path.display())).unwrap_or_default()
    );
    context.answer(report::merged([game_field(&game), strategy_fields(&strategy), fields]), text)
}

/// Writes the certificate, once the independent checker has accepted it.
fn certify(playbook: &Playbook, path: &Path, context: &Context) -> Result<(), Failure> {
    let game = playbook.seat.game;
    let scratch = tempfile::NamedTempFile::new_in(path.with_file_name(".")).map_err(Failure::io(path))?;
    let claim = write_certificate(playbook, scratch.path(), &context.budget)?;
    crate::certificate::publish(scratch.path(), path.into(), (&game.clone().into(), claim), context.run())?;
    Ok(())
}
