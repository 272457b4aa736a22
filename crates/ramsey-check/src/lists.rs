//! What a part has proved so far: lists of records, which later proofs cite by their distance from the latest.
//!
//! Invariant: [`Lists::get`] gives a whole record that was added to the same list, here or by an earlier section whose
//! check has succeeded. The counts in a section's index only say where to look.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, Result, reject, require};

/// Keeps the records of all threads within the memory limit.
pub(crate) struct Allowance {
    pub reserved: AtomicU64,
    pub limit: Option<u64>,
}

/// What a section adds to the lists.
pub(crate) struct Additions {
    /// Each list that it claims to add to, by rising number, and how many records.
    pub counts: Vec<(usize, u64)>,
    /// Those records once it is checked, or `None` if that failed.
    pub records: OnceLock<Option<Vec<Vec<u8>>>>,
}

#[derive(Default)]
struct List {
    /// End to end.
    own: Vec<u8>,
    own_count: u64,
    /// The earlier sections that add to it. Each has the list's length with it, and the place in its `records`.
    earlier: Vec<(u64, Arc<Additions>, usize)>,
}

/// A further rule's list has the number of its step. The stages' lists of lemmas come after those.
pub(crate) struct Lists {
    lists: Vec<List>,
    allowance: Arc<Allowance>,
}

impl Lists {
    pub fn new(allowance: Arc<Allowance>) -> Self {
        Lists { lists: Vec::new(), allowance }
    }

    fn list(&mut self, number: usize) -> &mut List {
        self.lists.resize_with(self.lists.len().max(number + 1), List::default);
        &mut self.lists[number]
    }

    /// Adds a record of zeros for the caller to fill. All records of a list have one width.
    pub fn add(&mut self, list: usize, width: usize) -> Result<&mut [u8]> {
        self.list(list);
        let (Allowance { reserved, limit }, List { own, own_count, .. }) = (&*self.allowance, &mut self.lists[list]);
        let start = own.len();
        if own.capacity() - start < width {
            // Growing by an eighth, where a `Vec` would double, keeps the count close to what is in use.
            let more = (start / width / 8 + 1) * width;
            let needed = reserved.fetch_add(more as u64, Relaxed) + more as u64;
            if limit.is_some_and(|limit| needed > limit) {
                return Err(Error::Memory { needed, limit: *limit });
            }
            own.try_reserve_exact(more).map_err(|_| Error::Memory { needed, limit: None })?;
        }
        *own_count += 1;
        own.resize(start + width, 0);
        Ok(&mut own[start..])
    }

    /// The record `distance` places before the latest. It waits until the section that has it is checked.
    #[inline]
    pub fn get(&self, list: usize, width: usize, distance: u64) -> Option<&[u8]> {
        let List { own, own_count, earlier } = self.lists.get(list)?;
        let (records, from_end) = match distance.checked_sub(*own_count) {
            None => (own, distance),
            Some(distance) => {
                let place = earlier.last()?.0.checked_sub(distance + 1)?;
                let (end, section, slot) = &earlier[earlier.partition_point(|&(end, ..)| end <= place)];
                (&section.records.wait().as_ref()?[*slot], end - 1 - place)
            }
        };
        Some(&records[records.len() - (from_end as usize + 1) * width..][..width])
    }

    /// Lets proofs cite a section that comes before them.
    pub fn follow(&mut self, section: &Arc<Additions>) {
        for (slot, &(list, count)) in section.counts.iter().enumerate() {
            let earlier = &mut self.list(list).earlier;
            earlier.push((earlier.last().map_or(0, |last| last.0).saturating_add(count), section.clone(), slot));
        }
    }

    /// Takes out the records that were added here, which must be as many as a section's index says.
    pub fn take_own(&mut self, counts: &[(usize, u64)]) -> Result<Vec<Vec<u8>>> {
        let added = self.lists.iter().map(|list| list.own_count).enumerate().filter(|&(_, count)| count != 0);
        require!(added.eq(counts.iter().copied()), "it does not add to the lists what its index says");
        let take = |&(list, _): &(usize, u64)| {
            self.lists[list].own_count = 0;
            std::mem::take(&mut self.lists[list].own)
        };
        Ok(counts.iter().map(take).collect())
    }
}

/// The fault of a citation for which [`Lists::get`] has no record.
pub(crate) fn none_such<T>(what: &str, distance: u64) -> Result<T> {
    reject!("the proof cites the {what} {distance} before the latest, and there is none such")
}
