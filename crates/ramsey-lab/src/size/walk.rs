//! An unbiased estimate of each layer's classes, by a population of random walks (sequential Monte Carlo).
//!
//! A class whose colorings have `s` symmetries holds `|G| / s` of them, so the classes number the sum of `s / |G|`
//! over all labeled colorings. A walk stands for some number of classes, its weight. If it takes one of `f` safe
//! edges at random, from a coloring with `s` symmetries to one with `t` symmetries and `b` predecessors, then
//! multiplying the weight by `f t / (s b)` keeps the expected sum of weights equal to the layer's classes.
//!
//! Before each step the walks are drawn anew, so that none is spent on a dead end. Half of the draws follow the
//! classes, which is where the next layer's count comes from. The other half follow the labeled colorings, which is
//! where late layers come from: with either half alone, one end of the game is estimated far worse.

use super::tallies::Tallies;
use crate::safe_edges::SafeEdges;
use ramsey_rules::Game;
use ramsey_rules::schedule::Tally;
use ramsey_rules::symmetry::{Labeler, Stabilizers, WideKey};
use ramsey_run::{Budget, Limit};
use rand::Rng;

#[derive(Clone, Copy)]
struct Walk<'a> {
    edges: SafeEdges<'a>,
    tally: Tally,
    symmetries: f64,
    weight: f64,
}

/// The memory of one batch.
pub(super) fn bytes(walks: usize) -> u64 {
    (walks as u64).saturating_mul(2 * (size_of::<Walk>() + size_of::<Source>()) as u64)
}

/// Something to draw walks from: the classes that it stands for, and the symmetries of each.
#[derive(Clone, Copy)]
struct Source {
    share: f64,
    symmetries: f64,
}

/// About `count` draws, each as the place of its source and the classes that it stands for. This is systematic
/// resampling: lay the expected numbers of copies end to end, and step along them from a random start.
fn draw(sources: &[Source], count: usize, random: &mut impl Rng) -> Vec<(usize, f64)> {
    let classes: f64 = sources.iter().map(|source| source.share).sum();
    let labeled: f64 = sources.iter().map(|source| source.share / source.symmetries).sum();
    let (mut draws, mut to_next_draw) = (Vec::with_capacity(count), random.random::<f64>());
    for (place, &Source { share, symmetries }) in sources.iter().enumerate().filter(|(_, source)| source.share > 0.0) {
        let copies = count as f64 / 2.0 * (share / classes + share / symmetries / labeled);
        while to_next_draw < copies {
            draws.push((place, share / copies));
            to_next_draw += 1.0;
        }
        to_next_draw -= copies;
    }
    draws
}

pub(super) struct Walker<'a> {
    game: &'a Game,
    tallies: &'a Tallies<'a>,
    frontier: &'a [WideKey],
    frontier_sources: Vec<Source>,
    budget: &'a Budget,
    labeler: Labeler,
    stabilizers: Stabilizers,
}

impl<'a> Walker<'a> {
    /// `frontier` is every class of some layer.
    pub fn new(game: &'a Game, tallies: &'a Tallies, frontier: &'a [WideKey], budget: &'a Budget) -> Walker<'a> {
        let (labeler, stabilizers) = (Labeler::new(game), Stabilizers::new(game));
        let source = |key| Source { share: 1.0, symmetries: stabilizers.order(&labeler.coloring(key)) as f64 };
        let frontier_sources = frontier.iter().map(source).collect();
        Walker { game, tallies, frontier, frontier_sources, budget, labeler, stabilizers }
    }

    /// Estimates for the layers after the frontier, up to the last that a walk reaches.
    pub fn estimate(&self, count: usize, random: &mut impl Rng) -> Result<Vec<f64>, Limit> {
        let (mut walks, mut next) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (place, weight) in draw(&self.frontier_sources, count, random) {
            self.budget.poll()?;
            walks.push(self.begin(place, weight));
        }
        let mut estimates = Vec::new();
        loop {
            let sources: Vec<Source> = walks.iter().map(|walk| self.source(walk)).collect();
            for (place, share) in draw(&sources, count, random) {
                if next.len() % 256 == 0 {
                    self.budget.poll()?;
                }
                next.push(walks[place]);
                self.step(next.last_mut().expect("a walk was just added"), share, random);
            }
            if next.is_empty() {
                return Ok(estimates);
            }
            estimates.push(next.iter().map(|walk| walk.weight).sum());
            std::mem::swap(&mut walks, &mut next);
            next.clear();
        }
    }

    fn begin(&self, place: usize, weight: f64) -> Walk<'a> {
        let coloring = self.labeler.coloring(&self.frontier[place]);
        let (edges, tally) = (SafeEdges::new(self.game, &coloring), Tally::of(self.game, &coloring));
        Walk { edges, tally, symmetries: self.frontier_sources[place].symmetries, weight }
    }

    fn source(&self, walk: &Walk) -> Source {
        let moves = walk.edges.safe_moves(self.tallies.next_colors(walk.tally));
        Source { share: walk.weight * moves as f64, symmetries: walk.symmetries }
    }

    /// `share` is the walk's weight times its number of moves.
    fn step(&self, walk: &mut Walk, share: f64, random: &mut impl Rng) {
        let colors = self.tallies.next_colors(walk.tally);
        let (edge, color) = walk.edges.random_safe_move(colors, random).expect("a walk with a share has a move");
        walk.edges.paint(edge, color);
        walk.tally = self.tallies.after(walk.tally, color);
        let before = std::mem::replace(&mut walk.symmetries, self.stabilizers.order(&walk.edges.coloring) as f64);
        walk.weight = share * (walk.symmetries / before) / f64::from(self.tallies.ways_back(walk.tally));
    }
}
