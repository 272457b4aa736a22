//! The slices of a finished layer on the disk, and how they reach the ranks that read them.

use super::journal::Stored;
use ramsey_run::wire::{Reader, Wire};
use ramsey_run::{Ranks, RunError};
use ramsey_table::file::ChunkEntry;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Shelf {
    /// For the slices of all ranks: the red graph, in rising order, the rank that holds it, and its memory once loaded.
    pub reds: Vec<u64>,
    pub holders: Vec<usize>,
    pub bytes: Vec<u64>,
    own: FxHashMap<u64, Stored>,
}

/// A compressed slice.
pub(super) struct Parcel {
    pub entries: Vec<ChunkEntry>,
    pub stored: Vec<u8>,
}

/// By red graph.
pub(super) type Parcels = FxHashMap<u64, Parcel>;

impl Shelf {
    /// From this rank's slices, which have chunks. Every rank must call it.
    pub fn new(own: Vec<Stored>, bytes: impl Fn(u64) -> u64, ranks: &dyn Ranks) -> Shelf {
        let own: FxHashMap<u64, Stored> = own.into_iter().map(|slice| (slice.entries[0].group(), slice)).collect();
        let all = holders(own.keys().copied(), ranks);
        let (reds, holders): (Vec<u64>, _) = all.into_iter().unzip();
        Shelf { bytes: reds.iter().map(|&red| bytes(red)).collect(), reds, holders, own }
    }

    pub fn place(&self, red: u64) -> Option<usize> {
        self.reds.binary_search(&red).ok()
    }

    /// The slices at these places, and whether any rank has asked for some or may yet. Every rank must call it, with
    /// `None` once it needs no more, until none does.
    pub fn fetch(&self, places: Option<&[usize]>, ranks: &dyn Ranks) -> Result<(Parcels, bool), RunError> {
        let mut wanted = vec![Vec::new(); ranks.count()];
        places.unwrap_or_default().iter().for_each(|&place| wanted[self.holders[place]].push([self.reds[place]]));
        let read = |[red]: [u64; 1]| {
            let slice = &self.own[&red];
            slice.read().map(|stored| Parcel { entries: slice.entries.clone(), stored })
        };
        let own = std::mem::take(&mut wanted[ranks.rank()]);
        let request = |reds: Vec<[u64; 1]>| {
            let mut request = Wire::default();
            places.iter().for_each(|_| request.rows(reds.iter().copied()));
            request.0
        };
        let requests = ranks.exchange(wanted.into_iter().map(request).collect());
        let reply = |request: &Vec<u8>| {
            let mut reply = Wire::default();
            for parcel in Reader(request).rows().map(read) {
                let Parcel { entries, stored } = parcel?;
                reply.bytes(&ChunkEntry::lines(&entries));
                reply.bytes(&stored);
            }
            Ok(reply.0)
        };
        let mut parcels = Vec::new();
        for reply in ranks.exchange(requests.iter().map(reply).collect::<Result<_, RunError>>()?) {
            let mut reply = Reader(&reply);
            while reply.has_more() {
                let entries = ChunkEntry::from_lines(reply.bytes(), 0).expect("a rank sends whole lines");
                parcels.push(Parcel { entries, stored: reply.bytes().into() });
            }
        }
        own.into_iter().try_for_each(|red| read(red).map(|parcel| parcels.push(parcel)))?;
        let parcels = parcels.into_iter().map(|parcel| (parcel.entries[0].group(), parcel)).collect();
        Ok((parcels, requests.iter().any(|request| !request.is_empty())))
    }
}

/// The red graphs that any rank has, in rising order, each with the first rank that has it. Every rank must call it.
pub(super) fn holders(own: impl Iterator<Item = u64>, ranks: &dyn Ranks) -> Vec<(u64, usize)> {
    let mut message = Wire::default();
    message.rows(own.map(|red| [red]));
    let mut all = Vec::new();
    for (rank, message) in ranks.share(message.0).iter().enumerate() {
        all.extend(Reader(message).rows().map(|[red]| (red, rank)));
    }
    all.sort_unstable();
    all.dedup_by_key(|held| held.0);
    all
}
