//! The positions and components whose proofs are in the certificate so far.

use crate::transposition::{Labels, SearchKey};
use ramsey_certificate::Body;
use ramsey_rules::{Game, MAX_VERTICES};
use ramsey_run::Limit;
use ramsey_run::memory::advise_huge_pages;
use rustc_hash::FxHashMap;

/// A record is the key's words, then these, and then for each label the vertex that had it and for each the color,
/// and then any zone.
const CONTEXT: usize = 0;
const PLACE: usize = 2;
const NIMBER: usize = 7;
const LABELS: usize = 8;
const MOST_RECORD_BYTES: usize = 8 * ramsey_rules::symmetry::MAX_KEY_WORDS + LABELS + MAX_VERTICES + 3 + 16;

pub struct Citations {
    /// Where each record begins, by its key's hash. Of two keys with one hash, only the later can be cited.
    starts: FxHashMap<u64, usize>,
    records: Vec<u8>,
    width: usize,
    vertices: usize,
    /// The length of a color map.
    colors: usize,
    /// Positions and components are counted apart.
    counts: [u64; 2],
    /// Bytes, of the whole run.
    used_elsewhere: u64,
    allowed: u64,
}

/// Where a record goes on after the key's words.
#[derive(Clone, Copy)]
pub struct Found(usize);

impl Citations {
    pub fn new(game: &Game, width: usize, used_elsewhere: u64, allowed: u64) -> Citations {
        let (vertices, colors) = (game.vertices(), if game.shares_colors() { game.colors().len() } else { 0 });
        Citations {
            starts: FxHashMap::default(),
            records: Vec::new(),
            width,
            vertices,
            colors,
            counts: [0; 2],
            used_elsewhere,
            allowed,
        }
    }

    pub fn add(&mut self, key: &SearchKey, labels: &Labels, nimber: u8) -> Result<(), Limit> {
        // While they grow, the list and the map may each be there twice.
        let needed = self.used_elsewhere + 2 * self.records.len() as u64 + 60 * self.starts.len() as u64;
        if needed > self.allowed {
            let work = "the search, with the part of the certificate that is written so far,";
            return Err(Limit::Memory { work, needed, allowed: self.allowed });
        }
        if self.records.capacity() - self.records.len() < MOST_RECORD_BYTES {
            self.records.reserve(MOST_RECORD_BYTES);
            advise_huge_pages(&mut self.records);
        }
        self.starts.insert(key.hash, self.records.len());
        let count = &mut self.counts[usize::from(key.context & SearchKey::COMPONENT != 0)];
        key.words[..self.width].iter().for_each(|word| self.records.extend(word.to_le_bytes()));
        self.records.extend(key.context.to_le_bytes());
        self.records.extend(&count.to_le_bytes()[..NIMBER - PLACE]);
        self.records.push(nimber);
        *count += 1;
        for map in [&labels.vertices[..self.vertices], &labels.colors[..self.colors]] {
            let mut inverse = [0; MAX_VERTICES];
            map.iter().zip(0..).for_each(|(&label, item)| inverse[usize::from(label)] = item);
            self.records.extend(&inverse[..map.len()]);
        }
        Ok(())
    }

    /// Adds Maker's win with its zone, which is under the key's labels.
    pub fn add_with_zone(&mut self, key: &SearchKey, labels: &Labels, zone: u128) -> Result<(), Limit> {
        self.add(key, labels, 0).map(|()| self.records.extend(zone.to_le_bytes()))
    }

    pub fn zone(&self, found: Found) -> u128 {
        let zone = self.records[found.0 + LABELS + self.vertices + self.colors..].first_chunk();
        u128::from_le_bytes(*zone.expect("it was added with its zone"))
    }

    pub fn find(&self, key: &SearchKey) -> Option<Found> {
        let start = *self.starts.get(&key.hash)?;
        let (words, rest) = self.records[start..].split_at(8 * self.width);
        let is_same = words.as_chunks().0.iter().zip(key.words).all(|(&bytes, word)| bytes == word.to_le_bytes());
        (is_same && rest[CONTEXT..PLACE] == key.context.to_le_bytes()).then_some(Found(start + words.len()))
    }

    pub fn nimber(&self, found: Found) -> usize {
        self.records[found.0 + NIMBER].into()
    }

    /// Writes the distance plus 1, and the maps from a position with these labels to the one that was found.
    pub fn cite(&self, found: Found, labels: &Labels, body: &mut Body) {
        let record = &self.records[found.0..];
        let place = record[PLACE..NIMBER].iter().rev().fold(0, |place, &byte| place << 8 | u64::from(byte));
        let context = u16::from_le_bytes([record[CONTEXT], record[CONTEXT + 1]]);
        body.number(self.counts[usize::from(context & SearchKey::COMPONENT != 0)] - place);
        let (vertices, colors) = record[LABELS..].split_at(self.vertices);
        body.bytes.extend(labels.vertices[..self.vertices].iter().map(|&label| vertices[usize::from(label)]));
        body.bytes.extend(labels.colors[..self.colors].iter().map(|&label| colors[usize::from(label)]));
    }
}
