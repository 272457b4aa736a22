//! A game as a user names it.

use crate::{Context, Error};
use ramsey_rules::{Colors, Ending, Game, Goal, Graph, MAX_VERTICES, Rules};
use std::path::Path;

/// A game as the program's flags name it. The default is Sim on K6.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Game"))]
pub struct GameSpec {
    /// A preset, which other flags amend: sim, sim+, sim4, three-player, three-color, hajnal [default: sim]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub game: Option<String>,
    /// Play on the complete graph with this many vertices, 2 to 26 [default: 6]
    #[cfg_attr(feature = "cli", arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_VERTICES as i64)))]
    pub vertices: Option<u8>,
    /// Any other board: K3x4, graph6, or a file of graph6 or of edges
    #[cfg_attr(feature = "cli", arg(long, value_name = "GRAPH"))]
    pub board: Option<String>,
    /// Kk, Ck, Pk (k vertices), Sk (k leaves), K2x3 or graph6; K3,K4 is one for each color [default: K3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "GRAPH"))]
    pub target: Option<String>,
    /// avoid, achieve, maker-breaker or avoider-enforcer [default: avoid]
    #[cfg_attr(feature = "cli", arg(long))]
    pub goal: Option<Goal>,
    /// Edges a turn: 2, 1-3, any, or 1:2 for the first player and the second [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COUNT"))]
    pub edges: Option<String>,
    /// 2 or 3 [default: 2]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub players: Option<usize>,
    /// own, or the number of shared colors: 1, 2 or 3 [default: own]
    #[cfg_attr(feature = "cli", arg(long, alias = "colours"))]
    pub colors: Option<Colors>,
    /// draw, or stuck: completing a target is illegal, and who cannot move loses [default: draw]
    #[cfg_attr(feature = "cli", arg(long))]
    pub ending: Option<Ending>,
}

impl GameSpec {
    pub(crate) fn is_given(&self) -> bool {
        *self != GameSpec::default()
    }

    /// The game, once it is known to make sense.
    pub fn game(&self, context: &Context) -> Result<Game, Error> {
        let mut rules = Rules::preset(self.game.as_deref().unwrap_or("sim")).map_err(Error::in_field("game", None))?;
        let vertices = self.vertices.map(usize::from);
        if let Some(board) = &self.board {
            rules.board = read_board(board, vertices, context)?;
        } else if let Some(vertices) = vertices {
            rules.board = Graph::complete(vertices)?;
        }
        if let Some(target) = &self.target {
            rules.targets = Rules::read_targets(target).map_err(Error::in_field("target", None))?;
        }
        if let Some(edges) = &self.edges {
            rules.turns = Rules::read_turns(edges).map_err(Error::in_field("edges", None))?;
        }
        rules.goal = self.goal.unwrap_or(rules.goal);
        rules.players = self.players.unwrap_or(rules.players);
        rules.colors = self.colors.unwrap_or(rules.colors);
        rules.ending = self.ending.unwrap_or(rules.ending);
        Ok(Game::new(rules)?)
    }
}

/// Text that is a board wins over a file of that name, so that a command means the same in every folder.
fn read_board(argument: &str, vertices: Option<usize>, context: &Context) -> Result<Graph, Error> {
    let text = match Graph::read_board(argument, vertices) {
        Ok(board) => return Ok(board),
        Err(_) if argument.starts_with('@') => context.read_argument(argument)?,
        Err(_) if Path::new(argument).exists() => context.read_text(Path::new(argument))?,
        Err(error) if Graph::read_board(argument, None).is_ok() => {
            return Err(Error::in_field("board", None)(Error::refused(format!(
                "it does not go with the number of vertices: {error}"
            ))));
        }
        Err(error) => {
            return Err(Error::in_field("board", None)(Error::refused(format!(
                "it names no file, and as a graph: {error}"
            ))));
        }
    };
    Graph::read_board(&text, vertices).map_err(Error::in_field("board", Some(argument)))
}
