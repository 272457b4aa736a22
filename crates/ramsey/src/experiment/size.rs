//! The positions of a game, by layer.

use super::text::{columns, count_text, large_number};
use super::{Figure, Files, Head, Stop, bound, check_count, game_fields, status_fields};
use crate::{Context, Error, Game, json};
use ramsey_lab::size::{self as lab, FEWEST_BATCHES};
use ramsey_lab::{CONFIDENCE, plot};
use serde::{Serialize, Serializer};
use serde_json::json;
use std::fmt;
use std::path::PathBuf;

/// What [`size`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SizeRequest {
    /// The game, which is counted from its empty board.
    pub game: Game,
    /// The folder for the files.
    pub out: PathBuf,
    /// 0 by default.
    pub seed: u64,
    /// Independent estimates, 10 to 1e9. `None`, the default, is 32, or under a time limit as many as it allows.
    pub batches: Option<u64>,
    /// Random walks in each batch, 10 to 1e9, and 1000 by default. More of them reach later layers.
    pub walks: u64,
}

impl SizeRequest {
    /// With the defaults.
    pub fn new(game: Game, out: impl Into<PathBuf>) -> SizeRequest {
        SizeRequest { game, out: out.into(), seed: 0, batches: None, walks: 1000 }
    }
}

/// What [`size`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Size {
    #[serde(flatten)]
    head: Head,
    /// What was counted.
    #[serde(serialize_with = "game_fields")]
    pub game: Game,
    /// As in the request.
    pub seed: u64,
    /// The batches that were finished. None is needed if every layer could be listed.
    pub batches: u64,
    /// As in the request.
    pub walks: u64,
    /// The chance that all the intervals hold together.
    pub confidence: f64,
    /// Over all layers.
    #[serde(flatten)]
    pub total: Counts,
    /// What cut the walks short.
    pub stopped_by: Option<Stop>,
    /// One for each layer.
    pub rows: Vec<SizeRow>,
    /// What was written.
    pub files: Files,
}

/// The positions with one number of colored edges.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SizeRow {
    /// The colored edges.
    pub layer: usize,
    /// How many there are.
    #[serde(flatten)]
    pub counts: Counts,
}

/// Counts up to symmetry. The exact ones outgrow every integer type, so they are decimal text, or `None` if they would
/// take too long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counts {
    /// All colorings, with or without a target.
    pub colorings: Option<String>,
    /// Those among them in which each player has a number of edges that the turns allow.
    pub in_turn: Option<String>,
    /// Those among them with no target.
    pub classes: Figure,
}

/// Counts a game's colorings by Pólya's theorem, and its target-free ones by listing small layers and sampling the rest.
pub fn size(request: &SizeRequest, context: &Context) -> Result<Size, Error> {
    let SizeRequest { ref game, ref out, seed, batches, walks } = *request;
    check_count("batches", batches, FEWEST_BATCHES..=1_000_000_000)?;
    check_count("walks", Some(walks), 10..=1_000_000_000)?;
    let files = Files::plan(out, &(game.file_stem(&game.start()) + "-size"), None, context)?;
    let found = context.run(|run| {
        let settings = lab::Settings { seed, batches: bound(batches, 32, run.budget), walks: walks as usize };
        Ok(lab::measure(game, settings, run)?)
    })?;
    let answer = Size {
        head: Head::of("size"),
        game: game.clone(),
        seed,
        batches: found.batches,
        walks,
        confidence: CONFIDENCE,
        total: Counts::of(&found.total),
        stopped_by: found.stop.map(Stop::of),
        rows: (0..).zip(&found.layers).map(|(layer, counts)| SizeRow { layer, counts: Counts::of(counts) }).collect(),
        files,
    };
    answer.files.write(&answer, &plot::size(&game.to_string(), &found), context).map(|()| answer)
}

impl Size {
    /// The batches that an estimate takes.
    pub const FEWEST_BATCHES: u64 = FEWEST_BATCHES;
}

impl Counts {
    fn of(counts: &lab::Counts) -> Counts {
        let [colorings, in_turn] = [&counts.colorings, &counts.in_turn].map(|count| Some(count.as_ref()?.to_string()));
        Counts { colorings, in_turn, classes: counts.classes }
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let exact = |count: &Option<String>| json::merged([status_fields(count.is_some()), json!({"value": count})]);
        let classes = json::merged([status_fields(true), json!(self.classes)]);
        json!({"colorings": exact(&self.colorings), "in_turn": exact(&self.in_turn), "classes": classes})
            .serialize(serializer)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let exact = |count: &Option<String>| {
            let count = count.as_ref().and_then(|digits| digits.parse().ok());
            count.map_or("unknown".into(), |count| large_number(count, f64::round))
        };
        let line = |(name, counts): (String, &Counts)| {
            let (classes, status) = match counts.classes {
                Figure::Computed(_) => (count_text(counts.classes), "computed"),
                Figure::Estimated { .. } => (count_text(counts.classes), "estimated"),
                Figure::Unknown => (String::new(), "unknown"),
            };
            vec![name, exact(&counts.colorings), exact(&counts.in_turn), classes, status.into()]
        };
        let layers = self.rows.iter().map(|row| (row.layer.to_string(), &row.counts));
        let header = ["layer", "colorings (computed)", "in turn (computed)", "classes", "status"];
        let table = columns(&header, layers.chain([("all".into(), &self.total)]).map(line), 1);
        let method = format!("{} batches of {} walks, seed {}", self.batches, self.walks, self.seed);
        let verdict = match self.total.classes {
            Figure::Computed(_) => "Every layer was counted exactly.".into(),
            Figure::Estimated { .. } => format!("The intervals hold together with 95% confidence ({method})."),
            Figure::Unknown => {
                format!("The batches are too few, or disagree too much, for a total ({method}). Try more walks.")
            }
        };
        write!(f, "Positions of {}, up to symmetry\n\n{table}\n\n{verdict}", self.game)?;
        self.files.conclude(f, self.stopped_by)
    }
}
