//! An open table, and the parts of it that have been read.

use crate::TableError;
use crate::blocks::{Block, EdgeMasks};
use crate::chunk::OpenChunk;
use crate::file::{ChunkEntry, Indexing, TableFile};
use crate::prober::Prober;
use crate::score::Scoring;
use dashmap::DashMap;
use ramsey_rules::schedule::{Schedule, Tally};
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Game, Move, Position, Turn, Value};
use rustc_hash::FxBuildHasher;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

const DEFAULT_CACHE_BYTES: usize = 256 << 20;
/// More than Sim has on K10. Each takes some kilobytes.
const MOST_CACHED_BLOCKS: usize = 1 << 14;

/// The exact value of every position that can be reached from a start. Threads may share one.
///
/// It reads only the chunks that it needs, checks each before use, and keeps up to 256 MiB of them.
pub struct Table {
    pub(crate) file: TableFile,
    pub(crate) scoring: Scoring,
    /// Present for the block indexing.
    pub(crate) masks: Option<EdgeMasks>,
    key_words: usize,
    /// From the start's layer on.
    layers: Vec<Layer>,
    blocks: DashMap<u64, Arc<Block>, FxBuildHasher>,
    chunks: DashMap<(usize, usize), Arc<OpenChunk>, FxBuildHasher>,
    cached_bytes: AtomicUsize,
    cache_limit: usize,
}

pub(crate) struct Layer {
    pub number: usize,
    pub schedule: Schedule,
    pub all_turns: Vec<Turn>,
    directory: OnceLock<Vec<ChunkEntry>>,
}

impl Layer {
    /// The number of blue edges in this layer's slice of a block, and the turns that it holds.
    pub fn slice(&self, red: u64) -> Option<(usize, &[Turn])> {
        let blue_edges = self.number.checked_sub(red.count_ones() as usize)?;
        let turns = self.schedule.turns(Tally([red.count_ones() as u16, blue_edges as u16, 0]));
        (!turns.is_empty()).then_some((blue_edges, turns))
    }
}

impl Table {
    /// Opens a table file, and checks its header and its outline.
    pub fn open(path: impl AsRef<Path>) -> Result<Table, TableError> {
        let file = TableFile::open(path.as_ref())?;
        let header = file.header();
        let layer = |(schedule, number): (Schedule, usize)| Layer {
            number,
            all_turns: schedule.all_turns(),
            schedule,
            directory: OnceLock::new(),
        };
        let schedules = Schedule::layers(&header.game, &header.start).take(file.sections().len());
        Ok(Table {
            scoring: Scoring::new(&header.game, &header.start),
            masks: (header.indexing == Indexing::Blocks).then(|| EdgeMasks::new(&header.game)),
            key_words: Labeler::new(&header.game).key_words(),
            layers: schedules.zip(header.start.layer()..).map(layer).collect(),
            blocks: DashMap::default(),
            chunks: DashMap::default(),
            cached_bytes: AtomicUsize::new(0),
            cache_limit: DEFAULT_CACHE_BYTES,
            file,
        })
    }

    /// Sets how many bytes of chunks the table keeps.
    pub fn set_cache_limit(&mut self, bytes: u64) {
        self.cache_limit = bytes.try_into().unwrap_or(usize::MAX);
    }

    /// The game that it is of.
    pub fn game(&self) -> &Game {
        &self.file.header().game
    }

    /// The position from which it was solved.
    pub fn start(&self) -> &Position {
        &self.file.header().start
    }

    /// How its positions are found.
    #[cfg_attr(doc, doc(hidden))]
    pub fn indexing(&self) -> Indexing {
        self.file.header().indexing
    }

    /// The number of classes for each number of colored edges, from none to the most that a class has.
    pub fn classes_by_layer(&self) -> Vec<u64> {
        let stored = self.file.sections().iter().rev().map(|section| section.classes());
        std::iter::repeat_n(0, self.start().layer()).chain(stored).collect()
    }

    /// The value of a position of this table's game. A finished position has the value of its end.
    pub fn value(&self, position: &Position) -> Result<Value, TableError> {
        Prober::new(self).value(position)
    }

    /// Each legal move with the value after it, best for the mover first.
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Value)>, TableError> {
        Prober::new(self).moves(position)
    }

    /// Lets go of the chunks of earlier layers, for a reader that only goes forward.
    #[cfg_attr(doc, doc(hidden))]
    pub fn forget_below(&self, layer: usize) {
        self.chunks.retain(|&(its_layer, _), _| its_layer >= layer);
        self.cached_bytes.store(self.chunks.iter().map(|chunk| chunk.bytes()).sum(), Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn layer(&self, number: usize) -> Option<&Layer> {
        self.layers.get(number.checked_sub(self.layers[0].number)?)
    }

    #[inline]
    pub(crate) fn directory<'a>(&self, layer: &'a Layer) -> Result<&'a [ChunkEntry], TableError> {
        if let Some(directory) = layer.directory.get() {
            return Ok(directory);
        }
        let sections = self.file.sections();
        let directory = self.file.directory(&sections[sections[0].layer() - layer.number])?;
        Ok(layer.directory.get_or_init(|| directory))
    }

    pub(crate) fn block(&self, masks: &EdgeMasks, red: u64) -> Arc<Block> {
        if let Some(block) = self.blocks.get(&red) {
            return block.clone();
        }
        let block = Arc::new(Block::new(masks, red, &masks.automorphisms(red)));
        if self.blocks.len() >= MOST_CACHED_BLOCKS {
            self.blocks.clear();
        }
        self.blocks.entry(red).or_insert(block).clone()
    }

    /// The chunk at that place of the layer's directory, from the cache if it is there.
    pub(crate) fn chunk(&self, layer: &Layer, place: usize) -> Result<Arc<OpenChunk>, TableError> {
        if let Some(chunk) = self.chunks.get(&(layer.number, place)) {
            return Ok(chunk.clone());
        }
        let chunk = Arc::new(self.read_chunk(layer, place)?);
        if self.cached_bytes.fetch_add(chunk.bytes(), Ordering::Relaxed) > self.cache_limit {
            self.chunks.clear();
            self.cached_bytes.store(chunk.bytes(), Ordering::Relaxed);
        }
        self.chunks.insert((layer.number, place), chunk.clone());
        Ok(chunk)
    }

    pub(crate) fn read_chunk(&self, layer: &Layer, place: usize) -> Result<OpenChunk, TableError> {
        let directory = self.directory(layer)?;
        let (entry, group) = (&directory[place], directory[place].group());
        let plain = self.file.chunk(layer.number, entry)?;
        let chunk = match &self.masks {
            None => OpenChunk::of_shard(&plain, self.key_words, layer.all_turns.len()),
            Some(masks) => {
                layer.slice(group).filter(|_| group & !masks.all_edges() == 0).and_then(|(blue_edges, turns)| {
                    let end = directory
                        .get(place + 1)
                        .filter(|next| next.group() == group)
                        .map_or(u64::MAX, ChunkEntry::first);
                    OpenChunk::of_rows(plain, &self.block(masks, group), blue_edges, entry.first()..end, turns.len())
                })
            }
        };
        chunk.ok_or_else(|| self.file.malformed(layer.number))
    }
}
