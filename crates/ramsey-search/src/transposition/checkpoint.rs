//! The transposition table on disk, from which a later run takes up the search.
//!
//! Each rank writes two parts, and reads those of all: its costliest entries, and its journal of the time since. A
//! part holds 64-bit words: the nodes searched, the number of entries, and then the entries.

use super::entry::Entry;
use super::table::TranspositionTable;
use ramsey_run::{Budget, Checkpoint, Run, RunError};
use std::io::{self, BufRead, Write};

const TABLE: &str = ".facts";
const JOURNAL: &str = ".journal";
/// More spare a later run work, and make each save longer.
const MOST_ENTRIES: usize = 1 << 24;
/// More read the clock less often, and stop later.
const ENTRIES_BETWEEN_POLLS: usize = 1 << 16;

/// If the budget runs out first, the last save stays.
pub fn save_table(
    table: &mut TranspositionTable,
    nodes: u64,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<(), RunError> {
    let (mut by_effort, width) = ([0; 64], table.width());
    table.for_each_entry(run.budget, |entry| by_effort[usize::from(entry.effort)] += 1)?;
    let count = |least: usize| by_effort[least..].iter().sum::<usize>();
    let least_effort = (0..64).find(|&least| count(least) <= MOST_ENTRIES).unwrap_or(0);
    checkpoint.save(&format!("{}{TABLE}", run.ranks.rank()), |file| {
        let mut written = write(file, [nodes, count(least_effort) as u64]);
        let add = |entry: Entry| {
            if usize::from(entry.effort) >= least_effort && written.is_ok() {
                written = write(file, entry.to_words(width));
            }
        };
        table.for_each_entry(run.budget, add).map_err(io::Error::other).and(written)
    })?;
    table.journal.clear();
    Ok(())
}

pub fn save_journal(
    table: &TranspositionTable,
    nodes: u64,
    checkpoint: &Checkpoint,
    rank: usize,
) -> Result<(), RunError> {
    let words = table.journal.words();
    let head = [nodes, (words.len() / (table.width() + 1)) as u64];
    checkpoint.save(&format!("{rank}{JOURNAL}"), |file| write(file, head.into_iter().chain(words.iter().copied())))
}

fn write(file: &mut dyn Write, words: impl IntoIterator<Item = u64>) -> io::Result<()> {
    words.into_iter().try_for_each(|word| file.write_all(&word.to_le_bytes()))
}

/// Adds the entries of every rank to the table. Returns this rank's nodes, or `None` if nothing was saved.
pub fn load(table: &mut TranspositionTable, checkpoint: &Checkpoint, run: Run) -> Result<Option<u64>, RunError> {
    let (names, mut own_nodes) = (checkpoint.names()?, None);
    for extension in [TABLE, JOURNAL] {
        // What is in a saved table need not be saved again, but this run's journal replaces the last one's.
        table.journal.clear();
        for (name, rank) in names.iter().filter_map(|name| Some((name, name.strip_suffix(extension)?))) {
            let nodes = checkpoint.load(name, |file| read(table, file, run.budget))?;
            own_nodes = own_nodes.max(nodes.map(|nodes| if rank.parse() == Ok(run.ranks.rank()) { nodes } else { 0 }));
        }
    }
    Ok(own_nodes)
}

fn read(table: &mut TranspositionTable, file: &mut dyn BufRead, budget: &Budget) -> io::Result<u64> {
    let (mut head, mut words) = ([0; 2], vec![0; table.width() + 1]);
    let mut fill = |words: &mut [u64]| -> io::Result<()> {
        file.read_exact(bytemuck::must_cast_slice_mut(words))?;
        words.iter_mut().for_each(|word| *word = u64::from_le(*word));
        Ok(())
    };
    fill(&mut head)?;
    let [nodes, entries] = head;
    // The entries come in the order of their slots, so in a smaller table they would crowd each other out.
    table.make_room((entries as usize).min(MOST_ENTRIES), budget).map_err(io::Error::other)?;
    for index in 0..entries as usize {
        if index % ENTRIES_BETWEEN_POLLS == 0 {
            budget.poll().map_err(io::Error::other)?;
        }
        fill(&mut words)?;
        let Entry { key, facts, effort } = Entry::from_words(&words);
        table.count_filled(table.store(&key, facts, effort).into());
    }
    Ok(nodes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transposition::SearchKey;

    #[test]
    fn a_save_that_is_cut_short_leaves_the_last_one_and_the_journal_adds_the_costliest_since() {
        let (out, budget, cancelled) = (tempfile::tempdir().unwrap(), Budget::unlimited(), Budget::unlimited());
        let checkpoint = Checkpoint::open(out.path().join("checkpoint"), "test").unwrap();
        let (key, run) = (|number: u64| SearchKey::new([number; _], 2, 5), Run::alone(&budget));
        let mut table = TranspositionTable::new(2, 1 << 20);
        table.make_room(1000, &budget).unwrap();
        table.keep_journal(16 * 3 * 10);
        table.store(&key(0), 7, 0);
        save_table(&mut table, 10, &checkpoint, run).unwrap();

        (1..=40).for_each(|number| _ = table.store(&key(number), 9, number as u8));
        cancelled.cancel.cancel();
        assert!(matches!(save_table(&mut table, 20, &checkpoint, Run::alone(&cancelled)), Err(RunError::Limit(_))));
        save_journal(&table, 20, &checkpoint, 0).unwrap();

        let mut loaded = TranspositionTable::new(2, 1 << 20);
        assert_eq!(load(&mut loaded, &checkpoint, run).unwrap(), Some(20));
        let kept: Vec<u64> = (0..=40).filter(|&number| loaded.facts(&key(number)) != 0).collect();
        assert_eq!(kept, [0].into_iter().chain(31..=40).collect::<Vec<_>>());
    }
}
