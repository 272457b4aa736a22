//! The order of moves where both players have the same colors. Only speed depends on it.
//!
//! Where the last safe move wins, the move that leaves the least to settle comes first. On an even board so does one that
//! leaves a symmetric position: mirroring the opponent often works, and such positions are few, so that lines meet.

use super::ordering::{Scores, add_achieving};
use crate::position::{Conflicts, MOST_EDGES, Mask, Residual, ResidualSpace, Sketch};
use ramsey_rules::{Move, Player};

// What a position costs to settle. The weights were set by coordinate descent for the fewest nodes, with two colors on K7
// and late positions of K8 and K9, and with three on K6.

const LIVE_EDGE_COST: usize = 16;
const SAFE_MOVE_COST: usize = 4;
const COPY_COST: usize = 1;
const ASYMMETRY_COST: usize = 100;
/// To a victim who can still hope for a full board, with three colors on K7. With two, any such cost adds nodes.
const PERIL_COST: f32 = 1000.0;

/// Of two edges that dominate each other, the one with the higher score stays.
#[inline(always)]
pub fn scores<M: Mask>(conflicts: &[Conflicts<M>]) -> Scores {
    let mut scores = [0.0; MOST_EDGES];
    conflicts.iter().for_each(|own| add_achieving(own, 1.0, &mut scores));
    scores
}

/// Reorders the undominated moves, which come by the scores of their edges.
#[inline(always)]
pub fn refine<M: Mask>(
    space: &ResidualSpace<M>,
    (node, victim): (&Residual<M>, Player),
    conflicts: &[Conflicts<M>],
    moves: &mut [Move],
) {
    if !space.is_last_move_game {
        return;
    }
    let mut ranked = Vec::from_iter(moves.iter().map(|&step| (0, step)));
    for (its, step) in &mut ranked {
        if let Move::Color(edge, color) = *step {
            let choice = (space.numbers[edge.index()].into(), color.index());
            let left = after(node, choice.0, choice.1, conflicts);
            *its = cost(space, left);
            if node.turn.player == victim && !node.is_blocked && conflicts.len() == 3 {
                *its += (PERIL_COST * peril(node, choice.0, &left.0)) as usize;
            }
        }
    }
    ranked.sort_by_key(|&(cost, _)| cost);
    moves.iter_mut().zip(ranked).for_each(|(step, ranked)| *step = ranked.1);
}

/// The sketch and the number of copies after a move, with no list of them made.
#[inline(always)]
fn after<M: Mask>(node: &Residual<M>, edge: usize, color: usize, conflicts: &[Conflicts<M>]) -> (Sketch<M>, usize) {
    let (mut sketch, mut copies) = (node.sketch, 0);
    for (other, own) in conflicts.iter().enumerate() {
        let (lost, mut used) = (if other == color { own.rivals[edge] } else { M::of(edge) }, M::EMPTY);
        for &copy in node.copies[other].all() {
            used |= copy.only_if(!copy.meets(lost));
            copies += usize::from(!copy.meets(lost));
        }
        sketch.safe[other] = sketch.safe[other].without(edge) & !lost;
        sketch.colored[other] = used & !sketch.safe[other];
    }
    (sketch, copies)
}

/// About how many edges will become unsafe in every color, in the position with this sketch after a move on `edge`.
#[inline(always)]
fn peril<M: Mask>(node: &Residual<M>, edge: usize, sketch: &Sketch<M>) -> f32 {
    let (free, mut chances) = (node.free.without(edge), [1.0f32; MOST_EDGES]);
    for ((copies, &safe), &colored) in node.copies.iter().zip(&sketch.safe).zip(&sketch.colored) {
        let mut loads = [0.0f32; MOST_EDGES];
        for &copy in copies.all().iter().filter(|copy| !copy.meets(!(safe | colored))) {
            let load = 2.0 / (1u32 << (copy & safe).len().min(30)) as f32;
            for edge in (copy & safe).edges() {
                loads[edge] += load;
            }
        }
        for edge in safe.edges() {
            chances[edge] *= loads[edge] / (1.0 + loads[edge]);
        }
    }
    let mut sum = 0.0;
    for edge in free.edges() {
        sum += chances[edge];
    }
    sum
}

#[inline(always)]
fn cost<M: Mask>(space: &ResidualSpace<M>, (sketch, copies): (Sketch<M>, usize)) -> usize {
    let order = space.game.vertices();
    let is_asymmetric = space.keys.relabels() && order.is_multiple_of(2) && !seems_symmetric(&sketch, order);
    LIVE_EDGE_COST * sketch.live().len()
        + SAFE_MOVE_COST * sketch.safe.iter().map(|safe| safe.len()).sum::<usize>()
        + COPY_COST * copies
        + ASYMMETRY_COST * usize::from(is_asymmetric)
}

/// Whether each vertex in play has the degrees of another. Every pair must have a number.
#[inline(always)]
fn seems_symmetric<M: Mask>(sketch: &Sketch<M>, order: usize) -> bool {
    let mut degrees = [0; STARS.len()];
    for (degrees, &star) in degrees.iter_mut().zip(&STARS).take(order) {
        let star = M::truncated(star);
        let of = |color: usize| ((sketch.safe[color] & star).len() + 16 * (sketch.colored[color] & star).len()) as u32;
        *degrees = of(0) | of(1) << 8 | of(2) << 16;
    }
    degrees[..order].iter().all(|&own| own == 0 || degrees.iter().filter(|&&other| other == own).count() > 1)
}

/// The pairs at each vertex.
const STARS: [u128; 16] = {
    let (mut stars, mut cell) = ([0; 16], 0);
    while cell < 16 * 16 {
        let (u, v) = (cell / 16, cell % 16);
        if u < v {
            stars[u] |= 1 << (v * (v - 1) / 2 + u);
            stars[v] |= 1 << (v * (v - 1) / 2 + u);
        }
        cell += 1;
    }
    stars
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Space;
    use ramsey_rules::{Colors, Game, Graph, Rules};
    use ramsey_testkit::{random_position, seeded};

    fn three_colors() -> (Game, ResidualSpace<u64>) {
        let mut rules = Rules::preset("sim").unwrap();
        (rules.board, rules.colors) = (Graph::complete(8).unwrap(), Colors::Three);
        let game = Game::new(rules).unwrap();
        let space = ResidualSpace::new(&game, &game.start(), false).unwrap();
        (game, space)
    }

    #[test]
    fn foresees_the_position_after_a_move() {
        let ((game, space), mut random, mut compared) = (three_colors(), seeded(1), 0);
        for steps in 0..22 {
            let position = random_position(&mut random, &game, steps);
            if game.end(&position).is_some() {
                continue;
            }
            let (node, mut child) = (space.node(&position, None), Residual::default());
            let mut conflicts: [Conflicts<u64>; 3] = Default::default();
            (0..3).for_each(|color| conflicts[color].gather(node.sketch.safe[color], node.copies[color].all()));
            for step in space.safe_moves(&node) {
                let Move::Color(edge, color) = step else { unreachable!() };
                space.play(&node, step, &mut child);
                let copies = child.copies.iter().map(|copies| copies.all().len()).sum();
                assert!(after(&node, edge.index(), color.index(), &conflicts) == (child.sketch, copies));
                compared += 1;
            }
        }
        assert!(compared > 500, "{compared}");
    }

    #[test]
    fn tells_a_mirrored_position() {
        let (game, space) = three_colors();
        let is_symmetric = |moves| {
            seems_symmetric(&space.node(&game.read_moves(&game.start(), moves).unwrap(), None).sketch, game.vertices())
        };
        assert!(is_symmetric("AB:r EF:r AC:g EG:g"));
        assert!(!is_symmetric("AB:r EF:r AC:g EG:b"));
    }
}
