//! The lemmas of a part that are cited and not yet proved.
//!
//! Each has its distance from the end of its stage in the file. Where memory is short, a stage's keys *retire* to the
//! checkpoint. They are proved all the same, but one that is needed again becomes a second lemma.

use ramsey_rules::symmetry::Key;
use ramsey_rules::{Player, Turn};
use ramsey_run::wire::{Reader, Wire};
use ramsey_run::{Checkpoint, CheckpointFault, Limit, Run, RunError};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// With fewer in memory, so many lemmas would come twice that the certificate might never end.
const FEWEST_TO_RETIRE: usize = 1 << 12;

/// Sorts in the order of play: by layer, and within one the middles of turns before the beginnings that they lead to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stage(pub u64);

impl Stage {
    pub fn new(layer: usize, turn: Turn) -> Stage {
        Stage((layer as u64) << 32 | u64::from(!turn.taken) << 8 | turn.player.index() as u64)
    }

    pub fn layer(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn turn(self) -> Turn {
        Turn { player: Player::ALL[usize::from(self.0 as u8)], taken: !((self.0 >> 8) as u16) }
    }
}

#[derive(Default)]
struct Lemmas<const WORDS: usize> {
    /// Of those that have not retired.
    distances: FxHashMap<Key<WORDS>, u64>,
    /// The distance at which each part of the checkpoint with retired keys begins, and that at which the last ends.
    retired: Vec<u64>,
    retired_end: u64,
    /// How many there were when this batch began.
    before_batch: u64,
}

impl<const WORDS: usize> Lemmas<WORDS> {
    fn count(&self) -> u64 {
        self.retired_end + self.distances.len() as u64
    }

    fn in_order(&self) -> Vec<Key<WORDS>> {
        let mut keys = vec![Key([0; WORDS]); self.distances.len()];
        self.distances.iter().for_each(|(&key, distance)| keys[(distance - self.retired_end) as usize] = key);
        keys
    }
}

pub(super) struct Agenda<'a, const WORDS: usize> {
    checkpoint: &'a Checkpoint,
    part: usize,
    stages: BTreeMap<Stage, Lemmas<WORDS>>,
    /// The keys in hand, of which the first `taken` are proved.
    stage: Stage,
    keys: Vec<Key<WORDS>>,
    taken: usize,
}

impl<'a, const WORDS: usize> Agenda<'a, WORDS> {
    /// From what [`Agenda::save`] wrote, or empty if the reader is.
    pub fn load(checkpoint: &'a Checkpoint, part: usize, reader: &mut Reader) -> Self {
        let ([stage], keys) = (reader.rows().next().unwrap_or_default(), reader.rows().map(Key).collect());
        let mut stages = BTreeMap::new();
        while let Some([stage, retired_end]) = reader.rows().next() {
            let retired = reader.rows().map(|[begin]| begin).collect();
            let distances = reader.rows().map(Key).zip(retired_end..).collect();
            stages.insert(Stage(stage), Lemmas { distances, retired, retired_end, before_batch: 0 });
        }
        Agenda { checkpoint, part, stages, stage: Stage(stage), keys, taken: 0 }
    }

    pub fn save(&self, file: &mut dyn std::io::Write) -> std::io::Result<()> {
        Wire::write_rows(file, &[[self.stage.0]], |&row| row)?;
        Wire::write_rows(file, &self.keys[self.taken..], |key| key.0)?;
        self.stages.iter().try_for_each(|(stage, lemmas)| {
            Wire::write_rows(file, &[[stage.0, lemmas.retired_end]], |&row| row)?;
            Wire::write_rows(file, &lemmas.retired, |&begin| [begin])?;
            Wire::write_rows(file, &lemmas.in_order(), |key| key.0)
        })
    }

    fn name(&self, stage: Stage, begin: u64) -> String {
        format!("{}.{}.{begin}.keys", self.part, stage.0)
    }

    /// Up to that many lemmas of one stage, in the order of play and of their distances.
    pub fn next_batch(&mut self, most: usize) -> Result<Option<(Stage, Vec<Key<WORDS>>)>, RunError> {
        while self.taken == self.keys.len() {
            let Some((stage, mut lemmas)) = self.stages.pop_first() else { return Ok(None) };
            (self.stage, self.taken, self.keys) = (stage, 0, Vec::new());
            if lemmas.retired.is_empty() {
                self.keys = lemmas.in_order();
                continue;
            }
            let name = self.name(stage, lemmas.retired.remove(0));
            let damaged = || RunError::Checkpoint(self.checkpoint.path(&name), CheckpointFault::Damaged);
            let bytes = self.checkpoint.load_bytes(&name)?.ok_or_else(damaged)?;
            self.keys = Reader(&bytes).rows().map(Key).collect();
            self.stages.insert(stage, lemmas);
        }
        self.stages.values_mut().for_each(|lemmas| lemmas.before_batch = lemmas.count());
        let batch = &self.keys[self.taken..self.keys.len().min(self.taken + most)];
        self.taken += batch.len();
        Ok(Some((self.stage, batch.into())))
    }

    pub fn distance(&self, stage: Stage, key: &Key<WORDS>) -> Option<u64> {
        self.stages.get(&stage)?.distances.get(key).copied()
    }

    pub fn distance_before_batch(&self, stage: Stage, key: &Key<WORDS>) -> Option<u64> {
        let lemmas = self.stages.get(&stage)?;
        lemmas.distances.get(key).copied().filter(|&distance| distance < lemmas.before_batch)
    }

    /// Returns the new lemma's distance.
    pub fn add(&mut self, stage: Stage, key: Key<WORDS>) -> u64 {
        let lemmas = self.stages.entry(stage).or_default();
        let distance = lemmas.count();
        lemmas.distances.insert(key, distance);
        distance
    }

    /// Retires keys until the rest fit in `memory` bytes, even as their maps grow. All ranks must give the same.
    pub fn keep_within(&mut self, memory: u64, run: Run) -> Result<(), RunError> {
        loop {
            // Not by the maps' capacity, which would differ in a run that is taken up.
            let mapped = self.stages.values().map(|its| its.distances.len()).sum::<usize>();
            let bytes = (size_of_val(&self.keys[..]) + 4 * mapped * size_of::<(Key<WORDS>, u64)>()) as u64;
            if bytes <= memory {
                return Ok(());
            }
            let largest = self.stages.iter().max_by_key(|(_, lemmas)| lemmas.distances.len());
            let Some((&stage, lemmas)) = largest.filter(|(_, lemmas)| lemmas.distances.len() >= FEWEST_TO_RETIRE)
            else {
                let (work, allowed) = ("the certificate", run.budget.memory);
                return Err(Limit::Memory { work, needed: allowed + 2 * (bytes - memory), allowed }.into());
            };
            if run.ranks.is_leader() {
                let name = self.name(stage, lemmas.retired_end);
                self.checkpoint.save(&name, |file| Wire::write_rows(file, &lemmas.in_order(), |key| key.0))?;
            }
            run.ranks.barrier();
            let lemmas = self.stages.entry(stage).or_default();
            lemmas.retired.push(lemmas.retired_end);
            (lemmas.retired_end, lemmas.distances) = (lemmas.count(), FxHashMap::default());
        }
    }
}
