//! Threat sequences: under `achieve`, each move threatens to complete a target, and the last threatens it twice.

use crate::position::{MOST_EDGES, Mask, Masks, Residual};
use ramsey_rules::Player;

/// The single threats before the double one. Longer sequences are found as ordinary moves, at about the same cost.
const MOST_THREATS: usize = 3;
/// A copy that lacks more edges is no danger from the defender, and seldom of use to the attacker.
const MOST_LACKED: usize = MOST_THREATS + 1;

/// The edges with which the player would complete a target.
#[inline(always)]
pub fn threats_of<M: Mask>(node: &Residual<M>, player: Player) -> M {
    node.free & !node.sketch.safe[player.index()]
}

/// An edge of the attacker, and the edges that it threatens to take.
pub type Threat<M> = (usize, M);

#[derive(Default)]
pub struct Sequences<M> {
    /// What the copies lack, the attacker's and the defender's.
    lacks: [Masks<M>; 2],
}

impl<M: Mask> Sequences<M> {
    /// A sequence by which the mover wins, the last threat first. The mover must have no threat yet.
    #[inline(always)]
    pub fn find(&mut self, node: &Residual<M>, defender: Player) -> Option<Vec<Threat<M>>> {
        for (lacks, player) in self.lacks.iter_mut().zip([node.turn.player, defender]) {
            let lack = |copy: M| (copy & node.free, (copy & node.free).len() <= MOST_LACKED);
            lacks.refill(node.copies[player.index()].all(), lack);
        }
        self.extend([M::EMPTY; 2], threats_of(node, defender))
    }

    /// After the two have taken these edges, where the defender threatens those of `pressing`.
    fn extend(&self, [own, opposing]: [M; 2], pressing: M) -> Option<Vec<Threat<M>>> {
        if !pressing.without_first().is_empty() {
            return None;
        }
        let allowed = if pressing.is_empty() { !M::EMPTY } else { pressing };
        let (mut threatening, mut answers) = (M::EMPTY, [0u8; MOST_EDGES]);
        for lack in self.lacks[0].all().iter().filter(|lack| !lack.meets(opposing)).map(|&lack| lack & !own) {
            for edge in (lack & allowed).only_if(lack.without_first().without_first().is_empty()).edges() {
                let answer = lack.without(edge).first();
                if threatening.has(edge) && usize::from(answers[edge]) != answer {
                    return Some(vec![(edge, M::of(answer) | M::of(answers[edge].into()))]);
                }
                (threatening, answers[edge]) = (threatening | M::of(edge), answer as u8);
            }
        }
        threatening.only_if(own.len() < MOST_THREATS).edges().find_map(|edge| {
            let answer = M::of(answers[edge].into());
            let (own, opposing, mut pressing) = (own | M::of(edge), opposing | answer, M::EMPTY);
            for lack in self.lacks[1].all().iter().map(|&lack| lack & !opposing) {
                pressing |= lack.only_if(!lack.meets(own) & lack.without_first().is_empty());
            }
            let mut sequence = self.extend([own, opposing], pressing)?;
            sequence.push((edge, answer));
            Some(sequence)
        })
    }
}
