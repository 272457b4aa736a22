//! Values of any game that is given by its moves.
//!
//! The search keeps its own stack, so a long game costs memory, which is counted, and never overflows the call stack.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::arena::{Arena, Form, Value};
use crate::budget::Lease;
use crate::containers::Memo;
use crate::error::{Error, Result};
use crate::player::Player;

/// The rules of a game in which whoever cannot move loses, and no position can recur.
///
/// ```
/// use ramsey_cgt::{Arena, Evaluator, Player, Ruleset};
///
/// /// Either player takes one to three counters from a heap.
/// struct Subtraction;
///
/// impl Ruleset for Subtraction {
///     type Position = u32;
///     type Move = u32;
///
///     fn moves(&self, heap: &u32, _: Player) -> Vec<u32> {
///         (1..=3.min(*heap)).collect()
///     }
///
///     fn play(&self, heap: &u32, taken: &u32) -> u32 {
///         heap - taken
///     }
/// }
///
/// let mut arena = Arena::new();
/// let value = Evaluator::new(Subtraction).value(&mut arena, 100_003)?;
/// assert_eq!(arena.as_nimber(value), Some(3));
/// # Ok::<(), ramsey_cgt::Error>(())
/// ```
pub trait Ruleset {
    /// A position, without whose turn it is.
    type Position: Clone + Eq + Hash;
    /// What a player can do in a position.
    type Move;

    /// The legal moves of `player`.
    fn moves(&self, position: &Self::Position, player: Player) -> Vec<Self::Move>;

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, choice: &Self::Move) -> Self::Position;

    /// Positions whose values add up to this one's. Each part is valued once, so this is the place to split a board
    /// into independent regions, and to pick one of a set of symmetric positions.
    fn parts(&self, position: Self::Position) -> Vec<Self::Position> {
        vec![position]
    }

    /// The value of a part, if there is a quicker way to it than trying every move.
    fn shortcut(&mut self, _arena: &mut Arena, _part: &Self::Position) -> Result<Option<Value>> {
        Ok(None)
    }

    /// The heap memory that a position owns, which counts against the arena's limit.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }
}

/// Finds the values of a [`Ruleset`]'s positions and remembers them. Use it with one arena only.
pub struct Evaluator<R: Ruleset> {
    rules: R,
    /// Made at first use, from the arena's ledger.
    values: Option<Memo<R::Position, Value>>,
}

/// A sum of parts, some of them valued.
struct Sum<P> {
    total: Value,
    unvalued: Vec<P>,
}

/// A part whose options are being valued, Left's first.
struct Frame<R: Ruleset> {
    part: R::Position,
    player: Player,
    untried: Vec<R::Move>,
    form: Form,
    /// The sum that waits for this part's value.
    waiting: Sum<R::Position>,
    _memory: Lease,
}

impl<R: Ruleset> Evaluator<R> {
    /// An evaluator that has valued nothing yet.
    pub fn new(rules: R) -> Evaluator<R> {
        Evaluator { rules, values: None }
    }

    /// The rules that it was made with.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Every part that has been valued by trying its moves, in no particular order.
    pub fn valued(&self) -> impl Iterator<Item = (&R::Position, Value)> {
        self.values.iter().flat_map(Memo::iter).map(|(part, &value)| (part, value))
    }

    /// Each move of `player`, with the value that it leads to.
    pub fn moves(
        &mut self,
        arena: &mut Arena,
        position: &R::Position,
        player: Player,
    ) -> Result<Vec<(R::Move, Value)>> {
        let moves = self.rules.moves(position, player);
        let with_value = |choice: R::Move| {
            let value = self.value(arena, self.rules.play(position, &choice))?;
            Ok((choice, value))
        };
        moves.into_iter().map(with_value).collect()
    }

    /// The value of a position.
    pub fn value(&mut self, arena: &mut Arena, position: R::Position) -> Result<Value> {
        let rules = &mut self.rules;
        let values = self.values.get_or_insert_with(|| Memo::new(&arena.ledger));
        let (mut stack, mut on_stack) = (Vec::<Frame<R>>::new(), FxHashSet::default());
        let mut sum = split(rules, arena, position)?;
        loop {
            if let Some(part) = sum.unvalued.pop() {
                let known = match values.get(&part) {
                    Some(&value) => Some(value),
                    None => rules.shortcut(arena, &part)?,
                };
                if let Some(value) = known {
                    sum.total = arena.add(sum.total, value)?;
                    continue;
                }
                if !on_stack.insert(part.clone()) {
                    return Err(Error::Loopy);
                }
                stack.push(Frame::new(rules, arena, part, sum)?);
            } else if let Some(frame) = stack.last_mut() {
                frame.form.options_mut(frame.player).push(sum.total);
            } else {
                return Ok(sum.total);
            }
            sum = match stack.last_mut().and_then(|frame| frame.next_option(rules)) {
                Some(option) => split(rules, arena, option)?,
                None => {
                    let Frame { part, form, waiting, .. } = stack.pop().expect("a part is being valued");
                    let value = arena.game(&form.left, &form.right)?;
                    on_stack.remove(&part);
                    values.charge(rules.heap_bytes(&part))?;
                    values.insert(part, value)?;
                    Sum { total: arena.add(waiting.total, value)?, ..waiting }
                }
            };
        }
    }
}

fn split<R: Ruleset>(rules: &R, arena: &mut Arena, position: R::Position) -> Result<Sum<R::Position>> {
    arena.steps(1 + rules.heap_bytes(&position))?;
    Ok(Sum { total: Value::ZERO, unvalued: rules.parts(position) })
}

impl<R: Ruleset> Frame<R> {
    fn new(rules: &R, arena: &Arena, part: R::Position, waiting: Sum<R::Position>) -> Result<Frame<R>> {
        let untried = rules.moves(&part, Player::Left);
        let held = size_of::<Frame<R>>()
            + rules.heap_bytes(&part)
            + untried.len() * (size_of::<R::Move>() + size_of::<Value>());
        let mut memory = arena.ledger.lease();
        // Three times: for the copy in the set of open parts, for Right's moves, and for spare capacity.
        memory.grow(3 * held + waiting.unvalued.iter().map(|part| rules.heap_bytes(part)).sum::<usize>())?;
        Ok(Frame { part, player: Player::Left, untried, form: Form::default(), waiting, _memory: memory })
    }

    fn next_option(&mut self, rules: &R) -> Option<R::Position> {
        if self.untried.is_empty() && self.player == Player::Left {
            (self.player, self.untried) = (Player::Right, rules.moves(&self.part, Player::Right));
        }
        self.untried.pop().map(|choice| rules.play(&self.part, &choice))
    }
}
