//! A certificate for Sim or Sim+ as a Lean file, which ends in its claim as a theorem.
//!
//! Nothing here has to be trusted, since Lean checks the data again. `proofs/Sim/Kernel/Check.lean` reads it.

mod source;
mod strategy;

use ramsey_rules::{Outcome, Winner};
use strategy::{Sim, Strategy};

/// A Lean file, whose `Display` is its text.
pub struct LeanModule {
    game: Sim,
    winner: Option<usize>,
    /// Each prover, with the strategy.
    parts: Vec<(usize, Strategy)>,
    digest: String,
}

impl LeanModule {
    /// From the uncompressed parts of a certificate that the checker has accepted.
    ///
    /// It fails with the first line of the header that makes the game other than Sim or Sim+ on an empty complete
    /// board, or the rules other than the core.
    pub fn new<'h>(header: &'h str, claim: Outcome, mut body: &[u8], digest: String) -> Result<LeanModule, &'h str> {
        let game = recognize(header)?;
        let winner = [Winner::First, Winner::Second].into_iter().position(|winner| claim == Outcome::Winner(winner));
        let provers = winner.map_or(0..=1, |winner| winner..=winner);
        let parts = provers.map(|prover| (prover, Strategy::read(game, &mut body))).collect();
        Ok(LeanModule { game, winner, parts, digest })
    }

    /// The full name of the theorem that states the claim.
    pub fn theorem(&self) -> String {
        format!("{}.claim", self.namespace())
    }
}

/// The game of a valid header, or the first line that makes it another game.
fn recognize(header: &str) -> Result<Sim, &str> {
    let mut game = Sim { vertices: 0, plus: header.contains("\nturn 1 any\n") };
    for line in header.lines() {
        let covered = match line.split(' ').collect::<Vec<_>>()[..] {
            ["vertices", count] => count.parse().map(|count| game.vertices = count).is_ok(),
            ["board", edges] => !edges.contains('0'),
            ["turn", "1", most] => most == if game.plus { "any" } else { "1" },
            ["start", coloring, "0", "0"] => coloring.bytes().all(|cell| cell == b'.'),
            ["ramsey" | "claim", ..] | ["players", "2"] | ["colors", "own"] | ["goal", "avoid"] => true,
            ["ending", "draw"] | ["target", "3", "111"] | ["rules", "core"] => true,
            _ => false,
        };
        if !covered {
            return Err(line);
        }
    }
    Ok(game)
}
