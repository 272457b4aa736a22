//! The bytes of a proof as it is walked, and how a long walk is cut into a section and further walks.
//!
//! A walk writes until it has its quota of bytes. Each proof that is complete by then, and not inside another such, is a
//! *piece*, and becomes a lemma of a section, where later walks can cite it. The rest of the walk writes nothing. It
//! only lists the proofs that it lacks, its *gaps*, which any thread or rank can walk.

use super::citations::{Citations, Found, STEPS};
use super::draft::{Citation, Draft};
use crate::abdada::Halt;
use crate::transposition::{Labels, SearchKey};
use ramsey_certificate::rule::{AVOIDING, BLOCKING, FORGETTING};
use ramsey_certificate::{Body, Part, stage_list};
use ramsey_rules::{Color, Coloring, Edge, Game, Move, Player, Position, Turn};
use ramsey_run::{Budget, Limit, RunError};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// More read the clock less often, and notice a limit later.
const PROOFS_BETWEEN_POLLS: usize = 16;

/// Why a proof was left unfinished. It is small, since every step of the walk returns it.
pub enum Unwritten {
    /// The search that filled a gap had to stop.
    Halted,
    Failed(Box<RunError>),
}

impl From<Halt> for Unwritten {
    fn from(_: Halt) -> Unwritten {
        Unwritten::Halted
    }
}

impl From<RunError> for Unwritten {
    fn from(error: RunError) -> Unwritten {
        Unwritten::Failed(Box::new(error))
    }
}

impl From<Limit> for Unwritten {
    fn from(limit: Limit) -> Unwritten {
        RunError::from(limit).into()
    }
}

/// What became of a proof that a rule remembers.
pub enum Begun {
    /// It is cited, and has this note.
    Cited(u128),
    /// It is left as a gap.
    Later,
    /// It must be written, and then ended.
    Now(Announced),
}

pub struct Announced {
    start: usize,
    step: u64,
    /// With which the step would prove the part's statement at the position in hand.
    pub turn: Turn,
}

struct Piece {
    proof: Range<usize>,
    /// Where the beginning of its lemma starts among the heads.
    head: usize,
    stage: u64,
}

/// A gap is its step, the mover, taken in two bytes, two colorings as in a lemma, and the hash of its key. The second
/// coloring is that at which the search was narrowed, or else is empty.
pub fn gap_bytes(game: &Game) -> usize {
    12 + 2 * (game.vertices() * (game.vertices() - 1) / 2).div_ceil(4)
}

/// Where a walk begins.
pub struct Gap {
    /// Of the rule that remembers its proof.
    pub step: u64,
    pub position: Position,
    pub narrowed_at: Coloring,
}

impl Gap {
    /// For the whole proof of a position.
    pub fn at(position: Position) -> Gap {
        Gap { step: FORGETTING, position, narrowed_at: Coloring::default() }
    }

    pub fn read(game: &Game, gap: &[u8]) -> Gap {
        let coloring = |cells: &[u8]| -> Coloring {
            let color_of =
                |edge: Edge| usize::from(cells[edge.index() / 4] >> (2 * (edge.index() % 4)) & 3).checked_sub(1);
            game.edges().iter().filter_map(|&edge| Some((edge, Color::ALL[color_of(edge)?]))).collect()
        };
        let turn = Turn { player: Player::ALL[usize::from(gap[1])], taken: u16::from_le_bytes([gap[2], gap[3]]) };
        let (position, narrowed_at) =
            (Position::trusted(coloring(&gap[4..]), turn), coloring(&gap[gap.len() / 2 - 2..]));
        Gap { step: gap[0].into(), position, narrowed_at }
    }
}

pub struct Output<'a> {
    pub game: &'a Game,
    pub part: Part,
    pub body: Body<'a>,
    /// The colored edges of the position in hand.
    pub path: Vec<(Edge, Color)>,
    /// How many of those there were where the search was narrowed, or else 0.
    pub narrowed_at: usize,
    /// More edges, which a lemma has colored so that only the component in hand is left.
    pub fills: Vec<(Edge, Color)>,
    /// What stands after the step of the rule in hand, before its proof.
    pub argument: Option<u64>,
    gaps: Vec<u8>,
    pub budget: &'a Budget,
    quota: usize,
    is_full: bool,
    earlier: &'a Citations,
    /// Where each of this walk's records begins, by its key's hash. Of two with one hash, only the later is cited.
    starts: FxHashMap<u64, usize>,
    records: Vec<u8>,
    counts: [u64; STEPS],
    citations: Vec<Citation>,
    pieces: Vec<Piece>,
    heads: Body<'a>,
}

impl<'a> Output<'a> {
    pub fn new(game: &'a Game, part: Part, earlier: &'a Citations, quota: usize, budget: &'a Budget) -> Self {
        let (path, fills, gaps, is_full, starts, records, counts, citations, pieces) = Default::default();
        let (body, heads) = (Body::new(game), Body::new(game));
        Output {
            game,
            part,
            body,
            path,
            narrowed_at: 0,
            fills,
            argument: None,
            gaps,
            budget,
            quota,
            is_full,
            earlier,
            starts,
            records,
            counts,
            citations,
            pieces,
            heads,
        }
    }

    /// Whether the quota is met.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Whether the walk has written nothing yet.
    pub fn is_at_gap(&self) -> bool {
        self.body.bytes.is_empty()
    }

    /// Adds a move to the path, and returns the length to cut that back to.
    #[inline]
    pub fn play(&mut self, step: Move) -> usize {
        let length = self.path.len();
        if let Move::Color(edge, color) = step {
            self.path.push((edge, color));
        }
        length
    }

    /// The record of a proof, and whether it is this walk's own.
    fn find(&self, key: &SearchKey) -> Option<(Found, bool)> {
        let layout = self.earlier.layout;
        let own =
            self.starts.get(&key.hash).and_then(|&start| layout.read(&self.records[start..][..layout.bytes], key));
        own.map(|found| (found, true)).or_else(|| Some((self.earlier.find(key)?, false)))
    }

    /// The note of a proof that is written.
    pub fn note_of(&self, key: &SearchKey) -> Option<u128> {
        self.find(key).map(|(found, _)| found.note)
    }

    /// Cites or announces the proof of the position in hand that the rule with this step remembers.
    pub fn begin(&mut self, step: u64, turn: Turn, key: &SearchKey, labels: &Labels) -> Begun {
        if let Some((found, is_own)) = self.find(key) {
            let distance = self.counts[found.step].wrapping_sub(found.place);
            match is_own {
                true => self.body.number(distance),
                false => self.citations.push(Citation { offset: self.body.bytes.len(), step: found.step, distance }),
            }
            self.earlier.layout.write_maps(&found, labels, &mut self.body.bytes);
            return Begun::Cited(found.note);
        }
        if self.is_full {
            let [low, high] = turn.taken.to_le_bytes();
            self.gaps.extend([step as u8, turn.player as u8, low, high]);
            ramsey_certificate::pack(self.game, self.path.iter().copied(), &mut self.gaps);
            ramsey_certificate::pack(self.game, self.path[..self.narrowed_at].iter().copied(), &mut self.gaps);
            self.gaps.extend(key.hash.to_le_bytes());
            return Begun::Later;
        }
        let start = self.body.bytes.len();
        self.body.number(0);
        Begun::Now(Announced { start, step, turn })
    }

    pub fn end(&mut self, proof: Announced, labeled: (&SearchKey, &Labels), note: u128) -> Result<(), Unwritten> {
        if self.is_full {
            return Ok(());
        }
        let Announced { start, step, turn } = proof;
        if self.starts.len().is_multiple_of(PROOFS_BETWEEN_POLLS) {
            self.budget.poll()?;
        }
        self.starts.insert(labeled.0.hash, self.records.len());
        self.earlier.layout.write(labeled, (step, self.counts[step as usize]), note, &mut self.records);
        self.counts[step as usize] += 1;

        while let Some(inner) = self.pieces.pop_if(|piece| piece.proof.start > start) {
            self.heads.bytes.truncate(inner.head);
        }
        let (head, stage) = (self.heads.bytes.len(), stage_list(self.game, self.path.len() + self.fills.len(), turn));
        self.heads.lemma_of(self.path.iter().chain(&self.fills).copied(), turn);
        self.heads.number(step);
        self.argument.into_iter().for_each(|argument| self.heads.number(argument));
        if matches!(step, BLOCKING | AVOIDING) {
            // No couples.
            self.heads.number(0);
        }
        self.pieces.push(Piece { proof: start..self.body.bytes.len(), head, stage });
        self.is_full = self.body.bytes.len() >= self.quota;
        Ok(())
    }

    /// All that is written, if the quota is not met.
    pub fn whole(self) -> Draft {
        Draft { bytes: self.body.bytes, citations: self.citations, ..Draft::default() }
    }

    /// The pieces as lemmas.
    pub fn section(self) -> Draft {
        let mut draft = Draft {
            records: self.records,
            gaps: self.gaps,
            additions: (0..).zip(self.counts).collect(),
            ..Draft::default()
        };
        let ends = self.pieces.iter().skip(1).map(|next| next.head).chain([self.heads.bytes.len()]);
        for (Piece { proof, head, stage }, end) in self.pieces.iter().zip(ends) {
            draft.bytes.extend(&self.heads.bytes[*head..end]);
            // Maps follow a citation, so one that stands at a proof's end is not inside it.
            let [first, last] =
                [proof.start, proof.end].map(|at| self.citations.partition_point(|its| its.offset < at));
            let moved = |its: &Citation| Citation { offset: its.offset - proof.start + draft.bytes.len(), ..*its };
            draft.citations.extend(self.citations[first..last].iter().map(moved));
            draft.bytes.extend(&self.body.bytes[proof.clone()]);
            *draft.additions.entry(*stage).or_default() += 1;
        }
        draft
    }
}
