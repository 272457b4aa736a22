//! What a strategy file says, and how one is written.

use crate::Feature;
use ramsey_rules::{Color, Coloring, Edge, Player};
use std::fmt;

pub(crate) const FORMAT_VERSION: u32 = 1;

/// Rules that pick edges, and positions to learn by heart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// Who follows it.
    pub player: Player,
    /// Each keeps some of the edges that those before it kept.
    pub rules: Vec<Rule>,
    /// They come before the rules.
    pub exceptions: Vec<Exception>,
}

/// Keeps the edges with the highest count of a feature, or those with the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    /// What is counted.
    pub feature: Feature,
    /// Which end of the counts is kept.
    pub prefer: Prefer,
}

/// Which edges a rule keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Prefer {
    /// Those with the highest count.
    Most,
    /// Those with the lowest.
    Fewest,
}

/// A position learned by heart, under every renaming of its vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exception {
    /// The position.
    pub coloring: Coloring,
    /// What to play there.
    pub edge: Edge,
    /// Its line in the file, or 0 if it came from none.
    pub line: usize,
}

impl Strategy {
    /// How many of its rules take a search and not a glance.
    pub fn costly_rules(&self) -> usize {
        self.rules.iter().filter(|rule| rule.feature.is_costly()).count()
    }

    pub(crate) fn needs_last_move(&self) -> bool {
        self.rules.iter().any(|rule| rule.feature.needs_last_move())
    }
}

impl Rule {
    /// A sentence, with the colors of the player who follows the rule.
    pub fn in_words(self, player: Player) -> String {
        format!("Prefer an edge {}.", self.feature.in_words(self.prefer == Prefer::Most, player))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", if self.prefer == Prefer::Most { "most" } else { "fewest" }, self.feature)
    }
}

impl fmt::Display for Exception {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for color in [Color::Red, Color::Blue].into_iter().filter(|&color| !self.coloring.edges(color).is_empty()) {
            write!(f, "{color} {} ", self.coloring.edges(color))?;
        }
        write!(f, "play {}", self.edge)
    }
}

/// The text of the file.
impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "ramsey strategy {FORMAT_VERSION}\nplayer {}", self.player)?;
        for rule in &self.rules {
            writeln!(f, "prefer {rule}{}", if rule.feature.is_costly() { "  # costly" } else { "" })?;
        }
        self.exceptions.iter().try_for_each(|exception| writeln!(f, "learn {exception}"))
    }
}
