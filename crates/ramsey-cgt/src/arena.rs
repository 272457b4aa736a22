//! The store of canonical forms.
//!
//! Invariants: each value has one node; a node's negative is stored with it; and a game that is a number plus ups
//! plus a nimber is stored as that triple, its options being listed only when they are needed.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxBuildHasher;

use crate::budget::{Ledger, Limits, Usage};
use crate::canonical::Workspace;
use crate::containers::{List, Memo};
use crate::dyadic::Dyadic;
use crate::error::{Error, Result};
use crate::number_up_star::NumberUpStar;
use crate::order_cache::OrderCache;
use crate::player::Player;
use crate::section::Sections;
use crate::thermograph::Thermograph;

/// How deeply a canonical form or an expression may nest. Numbers, ups and nimbers count as no level.
pub const MAX_NESTING: usize = 256;

/// The largest nimber whose options are ever listed. Larger ones still add to and compare with numbers, ups and
/// nimbers.
pub const MAX_LISTED_NIMBER: u32 = 1024;

/// Bounds the recursion of a sum or comparison, which walks two forms at once.
pub(crate) const MAX_RECURSION: u32 = 4 * MAX_NESTING as u32;

/// Handles must leave a bit free for the order cache.
const MAX_VALUES: usize = 1 << 31;
/// More makes the clock cheaper, and a limit or a cancel later noticed.
const STEPS_BETWEEN_CLOCK_READS: u32 = 4096;

/// A game value: a handle into the [`Arena`] that made it, and meaningless in any other.
///
/// Handles from one arena are equal exactly when the games are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) u32);

impl Value {
    /// The game `{|}`, in every arena.
    pub const ZERO: Value = Value(0);
}

/// The options of a game, not necessarily in canonical form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// The values that Left can move to.
    pub left: Vec<Value>,
    /// The values that Right can move to.
    pub right: Vec<Value>,
}

impl Form {
    /// The options of one player.
    pub fn options(&self, player: Player) -> &[Value] {
        if player == Player::Left { &self.left } else { &self.right }
    }

    pub(crate) fn options_mut(&mut self, player: Player) -> &mut Vec<Value> {
        if player == Player::Left { &mut self.left } else { &mut self.right }
    }
}

/// One cache line.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub sections: Sections,
    pub negative: Value,
    /// Left's options lie between the first two places in the option list, and Right's between the last two.
    bounds: [u32; 3],
    /// With height 0, the place in the list of triples. Otherwise the next node with the same hash, or 0.
    link: u32,
    /// The last canonicalization that compared this node with its form, and what it found.
    pub visit: u32,
    pub verdicts: [Option<bool>; 2],
    /// Levels of braces in the printed value.
    pub height: u16,
    options_listed: bool,
}

impl Node {
    fn new(sections: Sections, negative: Value, link: u32) -> Node {
        Node {
            sections,
            negative,
            bounds: [0; 3],
            link,
            visit: 0,
            verdicts: [None; 2],
            height: 0,
            options_listed: false,
        }
    }
}

/// Holds game values, each once and in canonical form, with caches of their comparisons and sums.
///
/// An arena only grows. Methods may panic or give wrong answers for a [`Value`] from another arena.
pub struct Arena {
    pub(crate) nodes: List<Node>,
    pub(crate) option_list: List<Value>,
    triples: List<NumberUpStar>,
    by_triple: Memo<NumberUpStar, Value>,
    by_hash: Memo<u64, Value>,
    pub(crate) order: OrderCache,
    pub(crate) sums: Memo<(Value, Value), Value>,
    pub(crate) thermographs: Memo<Value, Arc<Thermograph>>,
    pub(crate) workspace: Workspace,
    pub(crate) ledger: Ledger,
    deadline: Option<Instant>,
    steps_left: u32,
    watcher: Option<Box<dyn FnMut(Usage) + Send>>,
    is_cancelled: Option<Box<dyn Fn() -> bool + Send>>,
}

impl Default for Arena {
    fn default() -> Arena {
        Arena::new()
    }
}

impl Arena {
    /// An arena with no limit on time or memory.
    pub fn new() -> Arena {
        Arena::with_limits(Limits::default())
    }

    /// An arena whose work ends with an error at these limits.
    pub fn with_limits(limits: Limits) -> Arena {
        let ledger = Ledger::new(limits);
        let zero = NumberUpStar::default();
        Arena {
            nodes: List::starting_with(&ledger, Node::new(zero.sections(), Value::ZERO, 0)),
            option_list: List::new(&ledger),
            triples: List::starting_with(&ledger, zero),
            by_triple: Memo::new(&ledger),
            by_hash: Memo::new(&ledger),
            order: OrderCache::new(&ledger),
            sums: Memo::new(&ledger),
            thermographs: Memo::new(&ledger),
            workspace: Workspace::default(),
            ledger,
            deadline: limits.deadline,
            steps_left: STEPS_BETWEEN_CLOCK_READS,
            watcher: None,
            is_cancelled: None,
        }
    }

    /// Moves or lifts the deadline, so that work can go on after [`Error::OutOfTime`].
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }

    /// Ends work, printing included, with [`Error::Cancelled`] once `is_cancelled` is true. It is asked many times a
    /// second, and replaces any earlier one.
    ///
    /// ```
    /// use ramsey_cgt::{Arena, Domineering, Error};
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    ///
    /// let (mut arena, flag) = (Arena::new(), Arc::new(AtomicBool::new(false)));
    /// let raised = flag.clone();
    /// arena.cancel_when(move || raised.load(Relaxed));
    /// std::thread::spawn(move || flag.store(true, Relaxed));
    /// assert_eq!(Domineering::new().value(&mut arena, &"8x8".parse()?), Err(Error::Cancelled));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cancel_when(&mut self, is_cancelled: impl Fn() -> bool + Send + 'static) {
        self.is_cancelled = Some(Box::new(is_cancelled));
    }

    /// Calls `watcher` many times a second during long work, to show progress.
    pub fn watch(&mut self, watcher: impl FnMut(Usage) + Send + 'static) {
        self.watcher = Some(Box::new(watcher));
    }

    /// What the arena holds.
    pub fn usage(&self) -> Usage {
        Usage { values: self.nodes.len(), bytes: self.ledger.used() }
    }

    /// A number.
    pub fn number(&mut self, number: Dyadic) -> Result<Value> {
        self.intern_triple(NumberUpStar::number(number))
    }

    /// The nimber `*heap`.
    pub fn nimber(&mut self, heap: u32) -> Result<Value> {
        self.intern_triple(NumberUpStar::new(Dyadic::ZERO, 0, heap)?)
    }

    /// The sum of `count` ups, or of downs if it is negative.
    pub fn ups(&mut self, count: i32) -> Result<Value> {
        self.intern_triple(NumberUpStar::new(Dyadic::ZERO, count.into(), 0)?)
    }

    /// The switch `{game | -game}`.
    pub fn switch(&mut self, game: Value) -> Result<Value> {
        self.game(&[game], &[self.negative(game)])
    }

    /// `{0 || 0 | -game}`. Its negative is miny.
    pub fn tiny(&mut self, game: Value) -> Result<Value> {
        let threat = self.game(&[Value::ZERO], &[self.negative(game)])?;
        self.game(&[Value::ZERO], &[threat])
    }

    /// The game with the players' roles swapped.
    #[inline]
    pub fn negative(&self, game: Value) -> Value {
        self.node(game).negative
    }

    /// The number that the game equals, if it is one.
    pub fn as_number(&self, game: Value) -> Option<Dyadic> {
        self.triple(game).filter(|triple| triple.is_number()).map(|triple| triple.number)
    }

    /// The size of the Nim heap that the game equals, if it is a nimber.
    pub fn as_nimber(&self, game: Value) -> Option<u32> {
        self.triple(game).filter(|triple| triple.number == Dyadic::ZERO && triple.ups == 0).map(|triple| triple.star)
    }

    /// The first number reached when `mover` starts and both play well.
    pub fn stop(&self, game: Value, mover: Player) -> Dyadic {
        let sections = self.node(game).sections;
        if mover == Player::Left { sections.left.stop() } else { sections.right.stop() }
    }

    /// The height of the canonical form's game tree.
    pub fn birthday(&self, game: Value) -> Result<u64> {
        let mut birthdays = Memo::new(&self.ledger);
        for &follower in self.followers(&[game])?.iter() {
            let birthday = match self.triple(follower) {
                Some(triple) => triple.birthday(),
                None => 1 + self.listed_options(follower).iter().map(|option| birthdays[option]).fold(0, u64::max),
            };
            birthdays.insert(follower, birthday)?;
        }
        Ok(birthdays[&game])
    }

    /// The games and all that can follow them, down to triples, each once and by increasing height.
    pub(crate) fn followers(&self, games: &[Value]) -> Result<List<Value>> {
        let (mut found, mut seen) = (List::new(&self.ledger), Memo::new(&self.ledger));
        let (mut reached, mut next) = (games, 0);
        loop {
            for &game in reached {
                if seen.insert(game, ())?.is_none() {
                    found.push(game)?;
                }
            }
            let Some(&game) = found.get(next) else { break };
            reached = if self.node(game).height > 0 { self.listed_options(game) } else { &[] };
            next += 1;
            self.poll_at(next)?;
        }
        found.sort_unstable_by_key(|&follower| self.node(follower).height);
        Ok(found)
    }

    #[inline(always)]
    pub(crate) fn node(&self, game: Value) -> &Node {
        &self.nodes[game.0 as usize]
    }

    #[inline]
    pub(crate) fn triple(&self, game: Value) -> Option<NumberUpStar> {
        let node = self.node(game);
        (node.height == 0).then(|| self.triples[node.link as usize])
    }

    /// Where the options of `player` are in the option list. Places stay valid as the arena grows.
    #[inline(always)]
    pub(crate) fn option_places(&mut self, game: Value, player: Player) -> Result<Range<usize>> {
        if !self.node(game).options_listed {
            self.list_options(game)?;
        }
        Ok(self.listed_places(game, player))
    }

    /// The options of `player` in a game that is no triple.
    pub(crate) fn listed(&self, game: Value, player: Player) -> &[Value] {
        &self.option_list[self.listed_places(game, player)]
    }

    fn listed_options(&self, game: Value) -> &[Value] {
        let [start, _, end] = self.node(game).bounds;
        &self.option_list[start as usize..end as usize]
    }

    #[inline(always)]
    fn listed_places(&self, game: Value, player: Player) -> Range<usize> {
        let bounds = &self.node(game).bounds;
        bounds[player as usize] as usize..bounds[player as usize + 1] as usize
    }

    #[cold]
    fn list_options(&mut self, game: Value) -> Result<()> {
        let triple = self.triples[self.node(game).link as usize];
        let mut form = Form::default();
        for player in Player::BOTH {
            for option in triple.options(player)? {
                form.options_mut(player).push(self.intern_triple(option)?);
            }
        }
        let bounds = self.store_options(&form.left, &form.right)?;
        let node = &mut self.nodes[game.0 as usize];
        (node.bounds, node.options_listed) = (bounds, true);
        Ok(())
    }

    fn store_options(&mut self, left: &[Value], right: &[Value]) -> Result<[u32; 3]> {
        let start = self.option_list.len();
        let end = u32::try_from(start + left.len() + right.len()).map_err(|_| Error::OutOfMemory)?;
        for &option in left.iter().chain(right) {
            self.option_list.push(option)?;
        }
        Ok([start as u32, (start + left.len()) as u32, end])
    }

    /// Makes room for a game and its negative, so that neither is ever stored alone. Returns their handles.
    fn reserve_pair(&mut self, is_own_negative: bool) -> Result<(Value, Value)> {
        let next = self.nodes.len();
        if next + 2 > MAX_VALUES {
            return Err(Error::OutOfMemory);
        }
        self.nodes.reserve(2)?;
        Ok((Value(next as u32), Value(next as u32 + u32::from(!is_own_negative))))
    }

    pub(crate) fn intern_triple(&mut self, triple: NumberUpStar) -> Result<Value> {
        if triple == NumberUpStar::default() {
            return Ok(Value::ZERO);
        }
        if let Some(&game) = self.by_triple.get(&triple) {
            return Ok(game);
        }
        let (game, negative) = self.reserve_pair(triple == triple.negative())?;
        self.triples.reserve(2)?;
        self.by_triple.reserve()?;
        let pair = [(game, triple, negative), (negative, triple.negative(), game)];
        for &(handle, triple, other) in &pair[..if game == negative { 1 } else { 2 }] {
            self.nodes.push(Node::new(triple.sections(), other, self.triples.len() as u32))?;
            self.triples.push(triple)?;
            self.by_triple.insert(triple, handle)?;
        }
        Ok(game)
    }

    /// The stored game, other than a triple, with exactly these options, which must be sorted by handle.
    pub(crate) fn find(&self, form: &Form) -> Option<Value> {
        let mut game = *self.by_hash.get(&hash(form))?;
        while self.listed(game, Player::Left) != form.left || self.listed(game, Player::Right) != form.right {
            game = Some(Value(self.node(game).link)).filter(|&next| next != Value::ZERO)?;
        }
        Some(game)
    }

    /// Finds or stores a canonical form that is no triple. Its options must be sorted by handle.
    pub(crate) fn intern_form(&mut self, form: &Form) -> Result<Value> {
        if let Some(game) = self.find(form) {
            return Ok(game);
        }
        let height = 1 + form.left.iter().chain(&form.right).map(|&o| self.node(o).height).max().unwrap_or(0);
        if usize::from(height) > MAX_NESTING {
            return Err(Error::TooDeep);
        }
        let negated = |options: &[Value]| sorted(options.iter().map(|&option| self.negative(option)).collect());
        let mirror = Form { left: negated(&form.right), right: negated(&form.left) };
        let sections = self.sections_of(&form.left, &form.right);
        let (game, negative) = self.reserve_pair(mirror == *form)?;
        self.by_hash.reserve()?;
        let bounds = self.store_options(&form.left, &form.right)?;
        let mirror_bounds = self.store_options(&mirror.left, &mirror.right)?;
        let pair =
            [(game, form, bounds, sections, negative), (negative, &mirror, mirror_bounds, sections.negative(), game)];
        for &(handle, form, bounds, sections, other) in &pair[..if game == negative { 1 } else { 2 }] {
            let same_hash = self.by_hash.insert(hash(form), handle)?.unwrap_or(Value::ZERO);
            self.nodes.push(Node {
                bounds,
                height,
                options_listed: true,
                ..Node::new(sections, other, same_hash.0)
            })?;
        }
        Ok(game)
    }

    /// Counts a small step of work, and now and then reads the clock.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> Result<()> {
        self.steps(1)
    }

    #[inline(always)]
    pub(crate) fn steps(&mut self, count: usize) -> Result<()> {
        if count < self.steps_left as usize {
            self.steps_left -= count as u32;
            return Ok(());
        }
        self.read_clock()
    }

    /// For work that cannot change the arena, and so counts its own steps.
    #[inline]
    pub(crate) fn poll_at(&self, step: usize) -> Result<()> {
        if step.is_multiple_of(STEPS_BETWEEN_CLOCK_READS as usize) { self.poll() } else { Ok(()) }
    }

    fn poll(&self) -> Result<()> {
        if self.is_cancelled.as_ref().is_some_and(|is_cancelled| is_cancelled()) {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn read_clock(&mut self) -> Result<()> {
        self.steps_left = STEPS_BETWEEN_CLOCK_READS;
        let usage = self.usage();
        if let Some(watcher) = &mut self.watcher {
            watcher(usage);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::OutOfTime)
        } else {
            self.poll()
        }
    }
}

fn hash(form: &Form) -> u64 {
    FxBuildHasher.hash_one((&form.left, &form.right))
}

/// Sorts by handle, as stored options are.
pub(crate) fn sorted(mut options: Vec<Value>) -> Vec<Value> {
    options.sort_unstable_by_key(|option| option.0);
    options
}
