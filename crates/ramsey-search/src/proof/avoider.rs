//! Writes Avoider's win in the certificate's rule `avoiding`.

use super::couples;
use super::output::{Begun, Output, Unwritten};
use crate::abdada::Search;
use crate::counting::{AvoiderPosition, AvoiderSearch, Unreduced};
use crate::partisan::AndOrSearch;
use crate::position::{Mask, Residual, ResidualSpace};
use ramsey_certificate::rule::AVOIDING;
use ramsey_rules::{Edge, Player, Turn};
use ramsey_run::RunError;

/// Writes what follows the step, for the position on the output's path.
///
/// At a gap, Enforcer may have completed targets and left edges safe for nobody, so the node's free edges may be too few.
pub fn write<M: Mask>(
    AndOrSearch { space, worker, tools, .. }: &mut AndOrSearch<ResidualSpace<M>>,
    output: &mut Output,
    node: &Residual<M>,
) -> Result<(), Unwritten> {
    let number = |edge: &Edge| M::of(edge.index());
    let board = space.game.edges().iter().fold(M::EMPTY, |board, edge| board | number(edge));
    let free = output.path.iter().fold(board, |free, (edge, _)| free & !number(edge));
    let avoider = space.avoider(output.part.player);
    let copies = Unreduced::of(node, free, avoider).expect("Avoider wins here");
    let last = if free.len() % 2 == 1 { node.turn.player } else { space.game.next_player(node.turn.player) };
    AvoiderWriter { output, edges: &space.edges, avoider, last }
        .avoid(&mut space.avoider_search(avoider, (worker, tools)), copies)
}

/// The search is passed beside it, since that lends out the positions.
struct AvoiderWriter<'s, 'a> {
    output: &'s mut Output<'a>,
    edges: &'s [Edge],
    avoider: Player,
    /// Who would color the board's last edge.
    last: Player,
}

impl AvoiderWriter<'_, '_> {
    fn avoid<M: Mask>(&mut self, search: &mut AvoiderSearch<M>, copies: Unreduced<M>) -> Result<(), Unwritten> {
        search.within(copies, |search, position| {
            if position.is_light() {
                return Ok(());
            }
            let ((key, labels), copies) = (search.key(position), (&position.graph, !position.avoider_is_last));
            if couples::write(self.output, copies, (search.worker, &key), search.avx2) {
                return Ok(());
            }
            if position.avoider_moves() {
                let edge = winning_edge(search, position)?;
                self.output.body.number(edge as u64);
                return self.after(search, position, (edge, self.avoider));
            }
            let game = self.output.game;
            // The path lacks the edges that are in no copy. So a lemma's mover is whoever keeps the last edge's owner.
            let is_odd = (game.edges().len() - self.output.path.len()) % 2 == 1;
            let mover = if is_odd { self.last } else { game.next_player(self.last) };
            if let Begun::Now(proof) = self.output.begin(AVOIDING, Turn::of(mover), &key, &labels) {
                for edge in position.undominated().edges() {
                    self.after(search, position, (edge, game.next_player(self.avoider)))?;
                }
                self.output.end(proof, (&key, &labels), 0)?;
            }
            Ok(())
        })
    }

    fn after<M: Mask>(
        &mut self,
        search: &mut AvoiderSearch<M>,
        position: &AvoiderPosition<M>,
        (edge, player): (usize, Player),
    ) -> Result<(), Unwritten> {
        self.output.path.push((self.edges[edge], player.color()));
        self.avoid(search, position.after(edge).expect("Avoider wins after it"))?;
        self.output.path.pop();
        Ok(())
    }
}

/// Avoider's move, preferably by what the table already has.
fn winning_edge<M: Mask>(search: &mut AvoiderSearch<M>, position: &AvoiderPosition<M>) -> Result<usize, Unwritten> {
    let mut ranked = Vec::new();
    position.rank(&mut ranked);
    let edges = ranked.into_iter().map(AvoiderPosition::<M>::edge_of);
    let wins = |search: &mut AvoiderSearch<M>, edge| search.avoider_wins(position.after(edge), false);
    if let Some(edge) = edges.clone().find(|&edge| search.without_expanding(|search| wins(search, edge)) == Some(true))
    {
        return Ok(edge);
    }
    for edge in edges {
        if wins(search, edge)? {
            return Ok(edge);
        }
    }
    Err(RunError::Fault("no certificate can be written: the search contradicts its claim".into()).into())
}
