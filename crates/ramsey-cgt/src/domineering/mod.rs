//! Domineering: Left removes vertical dominoes from a set of squares, Right horizontal ones.
//!
//! A shape is the sum of its connected regions. Reflecting a region keeps its value, and transposing negates it.
//! Regions that fit a machine word are valued by [`packed`], and larger ones through the general evaluator.

mod domino;
mod packed;
mod shape;
mod shape_text;

pub use domino::{Domino, Square};
pub use shape::Shape;
pub use shape_text::ShapeError;

use crate::arena::{Arena, Value};
use crate::dyadic::Dyadic;
use crate::error::Result;
use crate::player::Player;
use crate::ruleset::{Evaluator, Ruleset};
use packed::PackedRegions;

/// Values Domineering shapes, and remembers every region that it meets. Use it with one arena only.
pub struct Domineering(Evaluator<Rules>);

impl Default for Domineering {
    fn default() -> Domineering {
        Domineering::new()
    }
}

impl Domineering {
    /// An evaluator that has valued nothing yet.
    pub fn new() -> Domineering {
        Domineering(Evaluator::new(Rules { packed: None }))
    }

    /// The value of a shape.
    pub fn value(&mut self, arena: &mut Arena, shape: &Shape) -> Result<Value> {
        self.0.value(arena, shape.clone())
    }

    /// Each move of `player` in reading order, with the value of the whole shape after it.
    pub fn moves(&mut self, arena: &mut Arena, shape: &Shape, player: Player) -> Result<Vec<(Domino, Value)>> {
        let whole = self.value(arena, shape)?;
        let mut moves = Vec::new();
        for (corner, region) in shape.regions() {
            let own = self.value(arena, &region)?;
            let rest = arena.subtract(whole, own)?;
            for (domino, after) in self.moves_in_region(arena, &region, player)? {
                let first = Square { row: corner.row + domino.first.row, column: corner.column + domino.first.column };
                moves.push((Domino { first, player }, arena.add(rest, after)?));
            }
        }
        moves.sort_unstable_by_key(|(domino, _)| domino.first);
        Ok(moves)
    }

    /// How many different regions have been valued by trying their moves.
    #[doc(hidden)]
    pub fn regions_valued(&self) -> usize {
        self.0.valued().count() + self.0.rules().packed.as_ref().map_or(0, PackedRegions::count)
    }

    fn moves_in_region(&mut self, arena: &mut Arena, region: &Shape, player: Player) -> Result<Vec<(Domino, Value)>> {
        let Some((owner, length)) = as_strip(region) else { return self.0.moves(arena, region, player) };
        let with_value =
            |(domino, before): (Domino, u32)| Ok((domino, strips_value(arena, owner, &[before, length - before - 2])?));
        region.dominoes(player).zip(0..).map(with_value).collect()
    }
}

/// For a region that is one straight line: the only player who can move in it, and its length.
fn as_strip(region: &Shape) -> Option<(Player, u32)> {
    match (region.rows(), region.columns()) {
        (length, 1) => Some((Player::Left, length)),
        (1, length) => Some((Player::Right, length)),
        _ => None,
    }
}

/// The owner has one move for each two squares of a strip.
fn strips_value(arena: &mut Arena, owner: Player, lengths: &[u32]) -> Result<Value> {
    let moves: u32 = lengths.iter().map(|length| length / 2).sum();
    arena.number(Dyadic::new(moves.into(), 0)?.for_player(owner))
}

struct Rules {
    /// Made at first use, from the arena's ledger.
    packed: Option<PackedRegions>,
}

impl Ruleset for Rules {
    type Position = Shape;
    type Move = Domino;

    fn moves(&self, shape: &Shape, player: Player) -> Vec<Domino> {
        shape.dominoes(player).collect()
    }

    fn play(&self, shape: &Shape, domino: &Domino) -> Shape {
        shape.without(*domino).expect("the domino is one of the shape's moves")
    }

    fn parts(&self, shape: Shape) -> Vec<Shape> {
        shape.regions().into_iter().map(|(_, region)| region.least_reflection()).collect()
    }

    fn shortcut(&mut self, arena: &mut Arena, region: &Shape) -> Result<Option<Value>> {
        if let Some((owner, length)) = as_strip(region) {
            return strips_value(arena, owner, &[length]).map(Some);
        }
        self.packed.get_or_insert_with(|| PackedRegions::new(&arena.ledger)).value_if_small(arena, region)
    }

    fn heap_bytes(&self, shape: &Shape) -> usize {
        shape.heap_bytes()
    }
}
