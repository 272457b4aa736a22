//! One rank's shards of a layer, and keys on their way between ranks.

use super::Solver;
use ramsey_rules::symmetry::Key;
use ramsey_run::RunError;
use ramsey_table::file::{Chunk, Section, TableFile};
use ramsey_table::shards::{decode_shard, encode_shard, key_hash};
use rayon::prelude::*;

/// A layer has a shard for about this many classes of the layer before, so that one shard's work fits a cache.
const CLASSES_PER_SHARD: u64 = 8192;

/// The shards that a rank expands between two exchanges. More make fewer messages, and hold more keys in flight.
const SHARDS_PER_ROUND: usize = 16;

/// The classes that a thread expands at a time. More cost less to hand out, and balance the threads worse.
const CLASSES_PER_TASK: usize = 1024;

/// The memory of a class that is held with its index and its scores.
pub(crate) fn bytes_per_class(key_words: usize, turns: usize) -> u64 {
    let key_bytes = ramsey_rules::with_key_words!(key_words, WORDS => size_of::<Key<WORDS>>());
    (2 * key_bytes + 4 + 2 * turns) as u64
}

/// The memory of the successors that are in flight, for a layer of that many classes with that many apiece.
pub(crate) fn round_bytes(key_words: usize, classes: f64, successors: f64) -> f64 {
    classes.min((SHARDS_PER_ROUND as u64 * CLASSES_PER_SHARD) as f64)
        * successors
        * 1.5
        * bytes_per_class(key_words, 0) as f64
}

/// How a layer is split. A shard's number is the top bits of its keys' hashes.
#[derive(Clone, Copy)]
pub(super) struct Sharding {
    bits: u32,
    ranks: usize,
}

impl Sharding {
    pub fn count(self) -> usize {
        1 << self.bits
    }

    #[inline]
    pub fn of_hash(self, hash: u64) -> usize {
        (hash >> 1 >> (63 - self.bits)) as usize
    }

    #[inline]
    pub fn owner<const WORDS: usize>(self, key: &Key<WORDS>) -> usize {
        if self.ranks == 1 { 0 } else { self.of_hash(key_hash(&key.0)) % self.ranks }
    }

    fn least_hash(self, shard: usize) -> u64 {
        (shard as u64) << (63 - self.bits) << 1
    }
}

/// Sorted keys, and for each turn a run of their scores. Another rank's shard is empty.
#[derive(Default)]
pub(super) struct Shard<const WORDS: usize> {
    pub keys: Vec<Key<WORDS>>,
    pub scores: Vec<u8>,
}

pub(super) struct Layer<const WORDS: usize> {
    pub number: usize,
    pub sharding: Sharding,
    pub shards: Vec<Shard<WORDS>>,
}

impl<const WORDS: usize> Layer<WORDS> {
    pub fn own_classes(&self) -> u64 {
        self.shards.iter().map(|shard| shard.keys.len() as u64).sum()
    }

    /// For each round, this rank's tasks in order. Every rank has the same number of rounds.
    pub fn rounds(&self) -> impl Iterator<Item = Vec<&[Key<WORDS>]>> {
        let rounds = self.shards.chunks(SHARDS_PER_ROUND * self.sharding.ranks);
        rounds.map(|shards| shards.iter().flat_map(|shard| shard.keys.chunks(CLASSES_PER_TASK)).collect())
    }

    pub fn chunks(&self, key_words: usize) -> Vec<Chunk> {
        let filled = self.shards.par_iter().enumerate().filter(|(_, shard)| !shard.keys.is_empty());
        let chunk = |(number, shard): (usize, &Shard<WORDS>)| {
            let plain = encode_shard(shard.keys.iter().map(|key| &key.0[..]), key_words, &shard.scores);
            Chunk::new(self.sharding.least_hash(number), 0, &plain)
        };
        filled.map(chunk).collect()
    }
}

impl Solver<'_> {
    pub(super) fn sharding(&self, classes_before: u64) -> Sharding {
        Sharding {
            bits: (2 * classes_before / CLASSES_PER_SHARD).next_power_of_two().ilog2(),
            ranks: self.run.ranks.count(),
        }
    }

    /// This rank's shards of a section that holds that many turns. `listed` is the forward pass's file.
    pub(super) fn load<const WORDS: usize>(
        &self,
        file: &TableFile,
        section: &Section,
        turns: usize,
        listed: &TableFile,
    ) -> Result<Layer<WORDS>, RunError> {
        let (number, words) = (section.layer(), self.labeler.key_words());
        let before = listed.sections().iter().find(|before| before.layer() + 1 == number);
        let (sharding, directory) = (self.sharding(before.map_or(0, Section::classes)), file.directory(section)?);
        let load_shard = |shard: usize| {
            self.run.budget.poll()?;
            let place = directory.binary_search_by_key(&sharding.least_hash(shard), |entry| entry.group());
            let (Ok(place), true) = (place, shard % sharding.ranks == self.run.ranks.rank()) else {
                return Ok(Shard::default());
            };
            let plain = file.chunk(number, &directory[place])?;
            let (keys, scores) = decode_shard(&plain, words, turns).ok_or_else(|| file.malformed(number))?;
            let widened = |key: &[u64]| Key(std::array::from_fn(|word| key.get(word).copied().unwrap_or(0)));
            Ok(Shard { keys: keys.chunks(words).map(widened).collect(), scores: scores.to_vec() })
        };
        Ok(Layer {
            number,
            sharding,
            shards: (0..sharding.count()).into_par_iter().map(load_shard).collect::<Result<_, RunError>>()?,
        })
    }

    /// Joins the tasks' messages for each rank, in the order of the tasks, and exchanges them.
    pub(super) fn send<'m>(&self, tasks: impl Iterator<Item = &'m Vec<Vec<u8>>> + Clone) -> Vec<Vec<u8>> {
        let joined = |rank: usize| tasks.clone().map(|messages| &messages[rank][..]).collect::<Vec<_>>().concat();
        self.run.ranks.exchange((0..self.run.ranks.count()).map(joined).collect())
    }
}

#[inline]
pub(super) fn write_key<const WORDS: usize>(key: &Key<WORDS>, message: &mut Vec<u8>) {
    key.0.iter().for_each(|word| message.extend_from_slice(&word.to_le_bytes()));
}

#[inline]
pub(super) fn read_keys<const WORDS: usize>(message: &[u8]) -> impl Iterator<Item = Key<WORDS>> {
    message.as_chunks::<8>().0.as_chunks::<WORDS>().0.iter().map(|words| Key(words.map(u64::from_le_bytes)))
}
