//! A valued layer, laid out for look-ups: each key lies beside its scores, so finding one costs one cache miss.

use super::layer::{Layer, Shard, Sharding};
use ramsey_rules::Turn;
use ramsey_table::score::NO_SCORE;
use ramsey_table::shards::key_hash;
use rayon::prelude::*;

/// The keys whose cache misses overlap. More hide more of the wait, until they push each other out.
const BATCH: usize = 128;

pub(super) struct Valued<const WORDS: usize> {
    pub number: usize,
    pub sharding: Sharding,
    pub own_classes: u64,
    pub turns: Vec<Turn>,
    tables: Vec<OpenTable>,
}

/// Records of a key's bytes and its scores. A key lies in its home slot or after it.
struct OpenTable {
    homes: usize,
    records: Vec<u8>,
}

impl OpenTable {
    fn new<const WORDS: usize>(shard: Shard<WORDS>, turns: usize) -> OpenTable {
        let (count, stride) = (shard.keys.len(), 8 * WORDS + turns);
        let mut table = OpenTable { homes: 2 * count, records: vec![0; 2 * count * stride] };
        let mut is_taken = vec![false; table.homes];
        for (place, key) in shard.keys.iter().enumerate() {
            let home = table.home(key_hash(&key.0));
            let slot = home + is_taken[home..].iter().take_while(|&&is_taken| is_taken).count();
            if slot == is_taken.len() {
                is_taken.push(false);
                table.records.reserve_exact(stride);
                table.records.resize(is_taken.len() * stride, 0);
            }
            is_taken[slot] = true;
            let (words, scores) = table.records[slot * stride..][..stride].split_at_mut(8 * WORDS);
            words.copy_from_slice(key.0.map(u64::to_le_bytes).as_flattened());
            scores.iter_mut().enumerate().for_each(|(turn, score)| *score = shard.scores[turn * count + place]);
        }
        table
    }

    /// From the middle bits of the hash: the top ones name the shard, and the lowest are the least mixed.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u64::from((hash >> 8) as u32) * self.homes as u64) >> 32) as usize
    }
}

impl<const WORDS: usize> Valued<WORDS> {
    pub fn new(layer: Layer<WORDS>, turns: Vec<Turn>) -> Valued<WORDS> {
        let own_classes = layer.own_classes();
        let tables = layer.shards.into_par_iter().map(|shard| OpenTable::new(shard, turns.len())).collect();
        Valued { number: layer.number, sharding: layer.sharding, own_classes, turns, tables }
    }

    /// The scores, in every turn, of each key in the message.
    pub fn answer(&self, message: &[u8]) -> Vec<u8> {
        let mut answers = vec![NO_SCORE; message.len() / (8 * WORDS) * self.turns.len()];
        let batches =
            message.par_chunks(BATCH * 8 * WORDS).zip(answers.par_chunks_mut(BATCH * self.turns.len().max(1)));
        batches.with_min_len(32).for_each(|(keys, answers)| self.answer_batch(keys, answers));
        answers
    }

    #[inline(never)]
    fn answer_batch(&self, keys: &[u8], answers: &mut [u8]) {
        let (keys, turns) = (keys.as_chunks::<8>().0.as_chunks::<WORDS>().0, self.turns.len());
        let mut homes: [&[u8]; BATCH] = [&[]; BATCH];
        for (home, key) in homes.iter_mut().zip(keys) {
            let hash = key_hash(&key.map(u64::from_le_bytes));
            let table = &self.tables[self.sharding.of_hash(hash)];
            *home = &table.records[table.home(hash) * (8 * WORDS + turns)..];
        }
        // Touching every home in one short loop brings them all into the cache together.
        std::hint::black_box(homes[..keys.len()].iter().fold(0, |touched, home| touched | home[0] | home[8 * WORDS]));
        for ((mut records, key), answer) in homes.into_iter().zip(keys).zip(answers.chunks_exact_mut(turns)) {
            // The forward pass listed every successor, so this ends within the table.
            while records[..8 * WORDS] != *key.as_flattened() {
                records = &records[8 * WORDS + turns..];
            }
            match answer {
                [only] => *only = records[8 * WORDS],
                _ => answer.copy_from_slice(&records[8 * WORDS..][..turns]),
            }
        }
    }
}
