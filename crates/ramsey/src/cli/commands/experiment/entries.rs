//! Turns a sweep's file into jobs, or names the first entry that is bad.

use super::read_count;
use crate::cli::args::GameArgs;
use crate::cli::args::common::{read_duration, read_size};
use crate::cli::failure::Failure;
use crate::cli::files;
use ramsey_lab::LEAST_TABLE_BYTES;
use ramsey_lab::sweep::{Entry, Job, Method, Setting, read_grids};
use ramsey_rules::{Graph, MAX_VERTICES, Rules, quoted};
use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::time::Duration;

/// For a search that is given neither nodes nor time.
const USUAL_NODES: u64 = 10_000_000;

/// A game that two grids share, with the same budget, is one job.
pub fn read_jobs(path: &Path) -> Result<Vec<Job>, Failure> {
    let in_file = |cause: String| Failure::input(format!("{}, {cause}", path.display()));
    let entries = read_grids(&files::read_text(path)?).map_err(|error| in_file(error.to_string()))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut jobs: Vec<Job> =
        entries.iter().map(|entry| job(entry, folder).map_err(in_file)).collect::<Result<_, _>>()?;
    let mut seen = HashSet::new();
    jobs.retain(|job| seen.insert(job.clone()));
    Ok(jobs)
}

fn job(entry: &Entry, folder: &Path) -> Result<Job, String> {
    let shown = |setting: &Setting| format!("{} = {}", setting.key, quoted(&setting.text));
    let mut draft = Draft::default();
    for setting in &entry.settings {
        draft.set(setting, folder).map_err(|cause| format!("line {}: {}: {cause}", setting.line, shown(setting)))?;
    }
    draft.finish().map_err(|failure| {
        let settings: Vec<String> = entry.settings.iter().map(shown).collect();
        format!("the grid at line {}, with {}: {}", entry.line, settings.join(", "), failure.message)
    })
}

#[derive(Default)]
struct Draft {
    game: GameArgs,
    moves: String,
    method: Option<Method>,
    nodes: Option<u64>,
    time: Option<Duration>,
    memory: Option<u64>,
}

impl Draft {
    /// Checks what a value can be checked for by itself, so that the message can name its line.
    fn set(&mut self, setting: &Setting, folder: &Path) -> Result<(), Box<dyn Error>> {
        let (game, text) = (&mut self.game, setting.text.as_str());
        match setting.key {
            "game" => game.game = Rules::preset(text).map(|_| Some(text.into()))?,
            "target" => game.target = Rules::read_targets(text).map(|_| Some(text.into()))?,
            "edges" => game.edges = Rules::read_turns(text).map(|_| Some(text.into()))?,
            "goal" => game.goal = Some(text.parse()?),
            "colors" => game.colors = Some(text.parse()?),
            "ending" => game.ending = Some(text.parse()?),
            "players" => game.players = Some(text.parse().map_err(|_| "a game has 2 or 3 players")?),
            "vertices" => {
                let vertices = text.parse().ok().filter(|vertices| (2..=MAX_VERTICES as u8).contains(vertices));
                game.vertices =
                    Some(vertices.ok_or("write a number from 2 to 26, a list, or a range such as \"5-9\"")?);
            }
            "board" => game.board = Some(board_argument(text, folder)),
            "moves" => self.moves = text.into(),
            "method" if text.eq_ignore_ascii_case("prove") => self.method = Some(Method::Prove),
            "method" if text.eq_ignore_ascii_case("solve") => self.method = Some(Method::Solve),
            "method" => return Err("use prove or solve".into()),
            "nodes" => self.nodes = Some(read_count(text)?),
            "time-limit" => {
                let time = Some(read_duration(text)?).filter(|time| !time.is_zero());
                self.time = Some(time.ok_or("that is too little time to start")?);
            }
            "memory" => {
                let memory = Some(read_size(text)?).filter(|&bytes| bytes >= LEAST_TABLE_BYTES);
                self.memory = Some(memory.ok_or("that is too little memory to start: the least is \"1M\"")?);
            }
            other => unreachable!("a grid has no key {other}"),
        }
        Ok(())
    }

    fn finish(self) -> Result<Job, Failure> {
        let game = self.game.game(crate::cli::files::library())?;
        let position = game.read_moves(&game.start(), &self.moves).map_err(Failure::in_flag("moves"))?;
        let method = self.method.unwrap_or(Method::Prove);
        let nodes = self.nodes.or(self.time.is_none().then_some(USUAL_NODES)).filter(|_| method == Method::Prove);
        Ok(Job { game, position, method, nodes, time: self.time, memory: self.memory })
    }
}

/// A board's file is looked for beside the sweep's, so that a sweep means the same from every folder.
fn board_argument(text: &str, folder: &Path) -> String {
    if Graph::read_board(text, None).is_ok() {
        return text.into();
    }
    let file = folder.join(text.strip_prefix('@').unwrap_or(text));
    if file.is_file() { format!("@{}", Path::new(".").join(file).display()) } else { text.into() }
}
