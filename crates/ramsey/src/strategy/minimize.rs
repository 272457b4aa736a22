//! The winning strategy with the fewest classes to learn, its certificate, and a lower bound.

use super::{Summary, counted, found, read};
use crate::json::{self, Version};
use crate::{Context, Error, Game, certificate};
use ramsey_run::Run;
use ramsey_strategy::{EXTENSION, Otherwise, Playbook, Problem, Seat, winning_seat, write_certificate};
use serde::Serialize;
use std::fmt;
use std::path::{Path, PathBuf};

/// What [`minimize`] is asked. The fields are the command's flags.
pub struct MinimizeRequest {
    pub game: Game,
    pub rules: Option<PathBuf>,
    pub complete: bool,
    pub conflicts: u64,
    pub seed: u64,
    pub out: PathBuf,
    pub wcnf: bool,
}

#[derive(Serialize)]
pub struct Minimum {
    version: Version,
    #[serde(serialize_with = "json::game")]
    game: Game,
    #[serde(flatten)]
    summary: Summary,
    classes: usize,
    lower_bound: usize,
    lower_bound_status: &'static str,
    #[serde(serialize_with = "json::path")]
    strategy: PathBuf,
    #[serde(serialize_with = "json::path")]
    certificate: PathBuf,
    #[serde(serialize_with = "json::optional_path")]
    wcnf: Option<PathBuf>,
    #[serde(skip)]
    result: String,
}

pub fn minimize(request: &MinimizeRequest, context: &Context) -> Result<Minimum, Error> {
    let game = &request.game;
    let given = request.rules.as_deref().map(|path| read(path, context)).transpose()?;
    let rules = given.as_ref().map_or(&[][..], |strategy| &strategy.rules);
    let (otherwise, name, elsewhere) = match (request.complete, rules) {
        (true, _) => (Otherwise::Never, "complete", "and meeting no other"),
        (_, []) => (Otherwise::Follow(rules), "minimal", "and taking any safe edge elsewhere"),
        _ => (Otherwise::Follow(rules), "minimal-with-rules", "and following the rules elsewhere"),
    };
    let path = |extension: &str| request.out.join(format!("{}-{name}.{extension}", game.file_stem(&game.start())));
    // Only to fail before the work.
    context.create(&path(EXTENSION))?;
    found::keeping(context, |run, kept| {
        let seat =
            given.as_ref().map_or_else(|| winning_seat(game, run.budget), |given| Seat::new(game, given.player))?;
        let problem = Problem::new(seat, otherwise, run)?;
        let wcnf = request.wcnf.then(|| path("wcnf"));
        if let Some(path) = &wcnf {
            context.create(path)?.write(problem.to_wcnf())?;
            kept.push(path.clone());
        }
        let best =
            problem.minimize(request.conflicts, request.seed, Run { budget: &found::finding_budget(run), ..run });
        let (strategy, lower_bound) = (&best.strategy, best.reported_bound);
        let learned = counted(strategy.exceptions.len(), "class");
        let result = format!("The {} player wins by learning {learned} {elsewhere}.", seat.player);
        let note = format!("{result} Lower bound: {lower_bound}, solver-reported.");
        let coverage = found::save((seat, strategy), &note, (&path(EXTENSION), kept), context, run)?;
        let playbook = Playbook::new(seat, strategy).map_err(found::fault)?;
        Ok(Minimum {
            version: Version,
            game: game.clone(),
            summary: Summary::new(strategy),
            classes: coverage.classes,
            lower_bound,
            lower_bound_status: "solver-reported",
            strategy: path(EXTENSION),
            certificate: certify(&playbook, &request.out, path(ramsey_certificate::EXTENSION), run)?,
            wcnf,
            result,
        })
    })
}

/// Writes the certificate, which takes its name in `out` once the independent checker has accepted it.
fn certify(playbook: &Playbook, out: &Path, path: PathBuf, run: Run) -> Result<PathBuf, Error> {
    let folder = tempfile::tempdir_in(out).map_err(Error::io(out))?;
    let unchecked = folder.path().join("unchecked");
    let claim = write_certificate(playbook, &unchecked, run.budget)?;
    certificate::publish(&unchecked, Some(path.clone()), (&playbook.seat.game.clone().into(), claim), run).map(|_| path)
}

impl fmt::Display for Minimum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Minimum { game, result, lower_bound, .. } = self;
        let gap = match *lower_bound == self.summary.exceptions {
            true => "If the solver is right, this is the fewest.",
            false => "More --conflicts or time may narrow the gap.",
        };
        writeln!(f, "{game}\n{result}\nLower bound: {lower_bound}, solver-reported. {gap}")?;
        writeln!(f, "Strategy, checked over every tie: {}", self.strategy.display())?;
        write!(f, "Certificate, checked: {}", self.certificate.display())?;
        self.wcnf.iter().try_for_each(|path| write!(f, "\nProblem: {}", path.display()))
    }
}
