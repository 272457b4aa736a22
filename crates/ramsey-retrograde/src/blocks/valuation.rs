//! A slice while its moves are being tried.

use super::bit_ops::{BitOps, Portable, run_fastest};
use super::moves::{BlueMoves, ILLEGAL, WinningEdges, raise_where};
use super::red_moves::{Listed, RedMove, RedMoves};
use super::slice::{Layout, Slice, SliceName, working_bytes};
use super::{Slices, Solver, census};
use ramsey_rules::symmetry::{Key, Labeler};
use ramsey_rules::{Color, Edge, Player, Relabeling, Turn};
use ramsey_run::memory::collect_huge;
use ramsey_run::{Budget, Limit, RunError};
use ramsey_table::blocks::{Automorphisms, Block, Subsets};
use ramsey_table::score::NO_SCORE;
use std::cell::RefCell;
use std::ops::ControlFlow;

/// Rows find their entries by 32-bit offsets.
const MOST_ENTRIES: usize = 1 << 31;
/// More read the clock less often, and stop later.
const ENTRIES_BETWEEN_POLLS: usize = 1 << 18;

/// The best score so far of coloring an edge. Turns of one player that lead to the same turn share it.
struct Best {
    mover: Player,
    next: Turn,
    scores: Vec<u8>,
}

pub(super) struct Valuation {
    layout: Layout,
    automorphisms: Automorphisms,
    /// Sets of blue edges with no target, counted with no regard to symmetry.
    legal_sets: u64,
    bests: Vec<Best>,
    /// Each edge that completes no red target, the block that it leads to, and the way there.
    red_moves: Vec<(Edge, u64, Relabeling)>,
}

/// Turns a score from the first player's order to the mover's, or back.
#[inline]
fn for_mover(mover: Player, score: u8) -> u8 {
    if mover == Player::First { score } else { score.wrapping_neg() }
}

impl Valuation {
    /// `None` if the slice has no legal entry. `reserve` is told of its memory, and may refuse.
    pub fn new(
        solver: &Solver,
        name: SliceName,
        reserve: impl Fn(u64) -> Result<(), Limit>,
    ) -> Result<Option<Valuation>, RunError> {
        let (game, masks) = (&solver.header.game, &solver.masks);
        let automorphisms = masks.automorphisms(name.red);
        let (subsets, ops) = (Subsets::get(), Portable::get());
        let (mut marks, mut legal_sets) = (Vec::<u8>::new(), 0);
        let most_entries = MOST_ENTRIES.min((solver.run.budget.memory / 2).try_into().unwrap_or(usize::MAX));
        let layout = Layout::new(Block::new(masks, name.red, &automorphisms), name, |view| {
            let (entries, begin) = (view.row.entries(subsets), marks.len());
            marks.resize(begin + entries.len(), 0);
            let mut legal = entries.len();
            let mut patterns = view.forbidden.iter().filter(|&&low| low & !view.row.allowed == 0).peekable();
            if patterns.peek().is_some() {
                for pattern in patterns.map(|&low| ops.pack(low.into(), view.row.allowed.into()) as u16) {
                    raise_where(&mut marks[begin..], entries, ILLEGAL, |subset| pattern & !subset == 0);
                }
                legal = marks[begin..].iter().map(|&mark| u16::from(mark == 0)).sum::<u16>().into();
            }
            let stabilizer = view.aliases.iter().filter(|&&alias| alias == view.row.high).count();
            legal_sets += legal as u64 * u64::from(view.aliases.len() as u32 / stabilizer as u32);
            let is_late = begin / ENTRIES_BETWEEN_POLLS != marks.len() / ENTRIES_BETWEEN_POLLS
                && solver.run.budget.poll().is_err();
            if marks.len() > most_entries || is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        solver.run.budget.poll()?;
        if layout.entries > MOST_ENTRIES {
            let cause = "a block of this game has over 2^31 entries in one layer, more than the block engine can index";
            return Err(RunError::Unsupported(cause.into()));
        }
        solver.run.budget.check_memory("one block", 2 * layout.entries as u64)?;
        if legal_sets == 0 {
            return Ok(None);
        }
        reserve(working_bytes(game, &layout.block, name.turns, layout.rows.len() as u64, layout.entries as u64))?;

        let layer = name.red.count_ones() as usize + name.blue_edges;
        // What the mover gets with no edge but one that completes a target, or with none at all.
        let worst = |mover| match game.end_without_target(Turn::of(mover), layer == game.edges().len(), || false) {
            Some(end) => solver.scoring.of_end(end, layer),
            None => solver.scoring.of_loss(Some(mover), layer + 1),
        };
        let mut bests: Vec<Best> = Vec::new();
        for &turn in name.turns {
            let (mover, next) = (turn.player, game.turn_after_edge(turn));
            if !bests.iter().any(|best| (best.mover, best.next) == (mover, next)) {
                let worst = for_mover(mover, worst(mover));
                bests.push(Best { mover, next, scores: collect_huge(marks.iter().map(|&mark| mark.max(worst))) });
            }
        }
        let mut red_moves = Vec::new();
        if layer < game.edges().len() && bests.iter().any(|best| best.mover == Player::First) {
            let mut labeler = Labeler::for_graphs(masks.order());
            labeler.hold(&masks.red_coloring(name.red));
            for edge in masks.edges_of(masks.all_edges() & !name.red & !masks.red_threats(name.red)) {
                let (Key([child]), relabeling) = labeler.label_with(edge, Color::Red);
                red_moves.push((edge, child, relabeling));
            }
            // Moves into the same child then find it in the cache.
            red_moves.sort_by_key(|&(_, child, _)| child);
        }
        Ok(Some(Valuation { layout, automorphisms, legal_sets, bests, red_moves }))
    }

    pub fn entries(&self) -> usize {
        self.layout.entries
    }

    /// Tries the edges that need no other block: blue's, and those that win at once.
    pub fn try_own_edges(&mut self, solver: &Solver, deeper: &Slices) {
        let (game, layout) = (&solver.header.game, &self.layout);
        let (red, layer) = (layout.block.red(), layout.block.red().count_ones() as usize + layout.blue_edges);
        for Best { mover, next, scores: best } in &mut self.bests {
            if let (Player::Second, Some(child)) = (*mover, deeper.get(&red)) {
                run_fastest(BlueMoves { layout, best, child, child_scores: child.plane(*next) });
            }
            if game.goal().rewards_completion() && game.target(mover.color()).is_some() {
                let win = for_mover(*mover, solver.scoring.of_end(game.end_by_completion(*mover), layer + 1));
                let red_threats =
                    (*mover == Player::First).then(|| layout.block.bits_of(solver.masks.red_threats(red)));
                run_fastest(WinningEdges { layout, best, win, red_threats });
            }
        }
    }

    /// Tries the red moves that lead into these slices.
    pub fn try_red_moves(&mut self, deeper: &Slices, budget: &Budget) -> Result<(), Limit> {
        thread_local!(static LISTED: RefCell<Listed> = RefCell::default());
        let layout = &self.layout;
        for Best { next, scores: best, .. } in self.bests.iter_mut().filter(|best| best.mover == Player::First) {
            let prepared = |(edge, child, relabeling): &(Edge, u64, Relabeling)| {
                deeper.get(child).map(|child| RedMove::new(&layout.block, *edge, relabeling, child, child.plane(*next)))
            };
            let moves: Vec<RedMove> = self.red_moves.iter().filter_map(prepared).collect();
            if !moves.is_empty() {
                LISTED.with_borrow_mut(|listed| run_fastest(RedMoves { layout, best, moves: &moves, listed, budget }));
            }
        }
        budget.poll()
    }

    /// Adds the choice to stop, and returns the valued slice with its number of classes.
    pub fn finish(mut self, solver: &Solver) -> (Slice, u64) {
        let (game, turns) = (&solver.header.game, &self.layout.turns);
        for Best { mover, scores, .. } in &mut self.bests {
            let mover = *mover;
            scores
                .iter_mut()
                .for_each(|score| *score = if *score == ILLEGAL { NO_SCORE } else { for_mover(mover, *score) });
        }
        let best_of = |turn: Turn| (turn.player, game.turn_after_edge(turn));
        let mut planes: Vec<Vec<u8>> = Vec::new();
        for (place, &turn) in turns.iter().enumerate() {
            let best = self
                .bests
                .iter_mut()
                .find(|best| (best.mover, best.next) == best_of(turn))
                .expect("each turn has its best");
            let is_needed_again = turns[place + 1..].iter().any(|&later| best_of(later) == best_of(turn));
            let mut plane = if is_needed_again { best.scores.clone() } else { std::mem::take(&mut best.scores) };
            if let Some(stopped) = game.turn_after_stop(turn) {
                let stopped = &planes
                    [turns.iter().position(|&other| other == stopped).expect("the schedule is closed under stops")];
                let pairs = plane.iter_mut().zip(stopped);
                match turn.player {
                    Player::First => pairs.for_each(|(score, &other)| *score = other.max(*score)),
                    _ => pairs.for_each(|(score, &other)| *score = other.min(*score)),
                }
            }
            planes.push(plane);
        }
        let classes = census::classes(
            &solver.masks,
            self.layout.block.red(),
            &self.automorphisms,
            self.layout.blue_edges,
            self.legal_sets,
        );
        (Slice::new(self.layout, planes), classes)
    }
}
