//! Short lists of by-eye rules that need few exceptions.

use super::{Summary, counted, found};
use crate::json::{self, Version};
use crate::{Context, Error, Game, Player};
use ramsey_run::Run;
use ramsey_strategy::{Best, EXTENSION, Feature, SearchOptions, winning_seat};
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

/// What [`search`] is asked. The fields are the command's flags.
pub struct SearchRequest {
    pub game: Game,
    pub max_rules: usize,
    /// With none, all the by-eye ones.
    pub features: Vec<Feature>,
    pub tries: u64,
    pub seed: u64,
    pub out: PathBuf,
}

#[derive(Serialize)]
pub struct BestLists {
    version: Version,
    #[serde(serialize_with = "json::game")]
    game: Game,
    seed: u64,
    finished: bool,
    strategies: Vec<SavedList>,
    #[serde(skip)]
    player: Player,
}

#[derive(Serialize)]
struct SavedList {
    #[serde(flatten)]
    summary: Summary,
    classes: usize,
    exception_free_lists: Option<u64>,
    #[serde(serialize_with = "json::path")]
    strategy: PathBuf,
}

/// Checks and writes the best strategy of each length as soon as it is found.
pub fn search(request: &SearchRequest, context: &Context) -> Result<BestLists, Error> {
    let SearchRequest { ref game, max_rules, ref features, tries, seed, ref out } = *request;
    let by_eye = Feature::all().filter(|feature| !feature.is_costly());
    let features = if features.is_empty() { by_eye.collect() } else { features.clone() };
    let options = SearchOptions { features, most_rules: max_rules, tries, seed };
    let path = |rules| {
        let length = counted(rules, "rule").replace(' ', "-");
        out.join(format!("{}-{length}.{EXTENSION}", game.file_stem(&game.start())))
    };
    // Only to fail before the work.
    context.create(&path(1))?;
    found::keeping(context, |run, kept| {
        let (seat, mut strategies) = (winning_seat(game, run.budget)?, Vec::new());
        let save = |Best { strategy, exception_free_lists }| {
            let (summary, path) = (Summary::new(&strategy), path(strategy.rules.len()));
            let note = format!("It wins with {}.", summary.size());
            let classes = found::save((seat, &strategy), &note, (&path, kept), context, run)?.classes;
            strategies.push(SavedList { summary, classes, exception_free_lists, strategy: path });
            Ok::<(), Error>(())
        };
        let finished =
            ramsey_strategy::search(seat, &options, Run { budget: &found::finding_budget(run), ..run }, save)?;
        Ok(BestLists { version: Version, game: game.clone(), seed, finished, strategies, player: seat.player })
    })
}

impl fmt::Display for BestLists {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: the best found for the {} player, checked over every tie.", self.game, self.player)?;
        for SavedList { summary, exception_free_lists, strategy, .. } in &self.strategies {
            writeln!(f, "\n\n{}: {}", summary.size(), strategy.display())?;
            summary.rules.iter().try_for_each(|rule| writeln!(f, "    prefer {rule}"))?;
            match exception_free_lists {
                Some(count) => write!(f, "    All lists of this length were tried, and {count} won with no exception."),
                None => write!(f, "    Not all lists of this length were tried."),
            }?;
        }
        if self.finished { Ok(()) } else { f.write_str("\n\nThe time limit cut the search short.") }
    }
}
