//! The table's costliest entries on disk, from which a later run takes up the search.
//!
//! A part holds 64-bit words: the nodes searched, the number of entries, and then each entry's head and key. Each rank
//! writes its own part, and reads those of all.

use super::engine::Engine;
use super::key::Key;
use super::table::{Entry, Table};
use ramsey_rules::symmetry::MAX_KEY_WORDS;
use ramsey_run::{Budget, Checkpoint, Run, RunError};
use std::io::{self, BufRead, Write};

const EXTENSION: &str = ".facts";
/// More spare a later run work, and make each save longer.
const MOST_ENTRIES: usize = 1 << 24;

pub(super) fn save(table: &mut Table, nodes: u64, checkpoint: &Checkpoint, rank: usize) -> Result<(), RunError> {
    checkpoint.save(&format!("{rank}{EXTENSION}"), |file| write(table, nodes, file))
}

fn write(table: &mut Table, nodes: u64, file: &mut dyn Write) -> io::Result<()> {
    let (mut by_effort, width) = ([0; 64], table.width());
    table.entries().for_each(|entry| by_effort[usize::from(entry.effort)] += 1);
    let count = |least: usize| by_effort[least..].iter().sum::<usize>();
    let least_effort = (0..64).find(|&least| count(least) <= MOST_ENTRIES).unwrap_or(0);
    let mut put = |words: &[u64]| words.iter().try_for_each(|word| file.write_all(&word.to_le_bytes()));
    put(&[nodes, count(least_effort) as u64])?;
    for Entry { key, facts, effort } in table.entries().filter(|entry| usize::from(entry.effort) >= least_effort) {
        put(&[u64::from(effort) << 48 | u64::from(key.context) << 32 | u64::from(facts)])?;
        put(&key.words[..width])?;
    }
    Ok(())
}

/// Adds the entries of every rank's part to the table, and takes the node count of this rank's. Returns whether there
/// was any part.
pub(super) fn load(engine: &mut Engine, checkpoint: &Checkpoint, run: Run) -> Result<bool, RunError> {
    let parts: Vec<String> = checkpoint.names()?.into_iter().filter(|name| name.ends_with(EXTENSION)).collect();
    for part in &parts {
        let nodes = checkpoint.load(part, |file| read(&mut engine.table, file, run.budget))?;
        engine.nodes += nodes.filter(|_| *part == format!("{}{EXTENSION}", run.ranks.rank())).unwrap_or(0);
    }
    Ok(!parts.is_empty())
}

fn read(table: &mut Table, file: &mut dyn BufRead, budget: &Budget) -> io::Result<u64> {
    let mut next = || {
        let mut bytes = [0; 8];
        file.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
    };
    let (nodes, entries, width) = (next()?, next()? as usize, table.width());
    // The entries come in the order of their slots, so in a smaller table they would crowd each other out.
    table.make_room(entries.min(MOST_ENTRIES));
    for entry in 0..entries {
        if entry % (1 << 16) == 0 {
            budget.poll().map_err(io::Error::other)?;
        }
        let (head, mut words) = (next()?, [0; MAX_KEY_WORDS]);
        for word in &mut words[..width] {
            *word = next()?;
        }
        let key = Key::new(words, width, (head >> 32) as u16);
        table.count_filled(table.store(&key, head as u32, (head >> 48) as u8).into());
    }
    Ok(nodes)
}
