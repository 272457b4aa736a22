//! A damaged table gives an error, and a forged one with right checksums fails the deep check.

use crate::{ENGINES, Solved, plenty, sim};
use ramsey_retrograde::Engine;
use ramsey_rules::{Position, Value};
use ramsey_run::Run;
use ramsey_table::file::{Chunk, ChunkEntry, Header, TableFile, TableWriter};
use ramsey_table::verify::{content_digest, verify_values};
use ramsey_table::{Table, TableError};
use ramsey_testkit::{BruteForce, seeded};
use rand::Rng;
use std::fs;

fn shallow(table: &Table) -> Result<String, TableError> {
    content_digest(table, &|_| Ok(()))
}

fn true_values(solved: &Solved) -> Vec<(Position, Value)> {
    let mut brute_force = BruteForce::new(solved.table.game());
    brute_force.value(solved.table.start());
    brute_force.positions().collect()
}

#[test]
fn every_flipped_cut_or_padded_table_is_rejected_and_never_misread() {
    let game = sim(4, "1");
    for engine in ENGINES {
        let solved = Solved::new(&game, &game.start(), engine);
        let (whole, values, path) = (solved.bytes(), true_values(&solved), solved.folder.path().join("damaged"));
        let flipped = (0..whole.len())
            .map(|place| [&whole[..place], &[whole[place] ^ 1 << (place % 8)], &whole[place + 1..]].concat());
        let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
        let padded = [1, 85, 86, 1000].map(|count| [whole.clone(), vec![0; count]].concat());
        for bytes in flipped.chain(cut).chain(padded) {
            fs::write(&path, bytes).unwrap();
            let verdict = Table::open(&path).and_then(|table| {
                for (position, value) in &values {
                    assert!(
                        table
                            .value(position)
                            .map_or_else(|error| matches!(error, TableError::Invalid { .. }), |found| found == *value)
                    );
                }
                shallow(&table)
            });
            assert!(matches!(verdict, Err(TableError::Invalid { .. })), "{verdict:?}");
        }
    }
}

#[test]
fn the_layers_of_another_start_fail_the_deep_check() {
    let (game, budget) = (sim(4, "1"), plenty());
    let [start, other] = ["AB CD", "AB AC"].map(|moves| game.read_moves(&game.start(), moves).unwrap());
    let solved = Solved::new(&game, &start, Engine::General);
    let (original, path) = (TableFile::open(&solved.path).unwrap(), solved.folder.path().join("forged"));
    let (header, run) = (Header { start: other, ..original.header().clone() }, Run::alone(&budget));
    let (mut writer, _) = TableWriter::resume(&path, &header, run).unwrap();
    for section in original.sections() {
        let copy = |entry: &ChunkEntry| Chunk::new(entry.group(), 0, &original.chunk(section.layer(), entry).unwrap());
        let chunks = original.directory(section).unwrap().iter().map(copy).collect();
        writer.append(section.layer(), section.classes(), chunks, run.ranks).unwrap();
    }
    let verdict = verify_values::<TableError>(&Table::open(&path).unwrap(), &|_| Ok(()));
    assert!(verdict.unwrap_err().to_string().contains("lacks its start"));
}

#[test]
fn a_forged_table_passes_the_deep_check_only_if_it_is_true() {
    let (game, budget, mut random) = (sim(5, "2"), plenty(), seeded(1));
    for engine in ENGINES {
        let solved = Solved::new(&game, &game.start(), engine);
        let (original, values, mut rejected) = (TableFile::open(&solved.path).unwrap(), true_values(&solved), 0);
        for round in 0..150 {
            let (path, run) = (solved.folder.path().join(format!("forged-{round}")), Run::alone(&budget));
            let (mut writer, _) = TableWriter::resume(&path, original.header(), run).unwrap();
            let victim = random.random_range(0..original.sections().len());
            for section in original.sections() {
                let directory = original.directory(section).unwrap();
                let read = |entry: &ChunkEntry| {
                    (entry.group(), entry.first(), original.chunk(section.layer(), entry).unwrap())
                };
                let (mut chunks, mut classes): (Vec<_>, _) = (directory.iter().map(read).collect(), section.classes());
                if section.layer() == victim {
                    let chosen = random.random_range(0..chunks.len());
                    let (group, first, plain) = &mut chunks[chosen];
                    let place = random.random_range(0..plain.len());
                    match round % 8 {
                        0 => classes += 1,
                        1 => drop(chunks.remove(chosen)),
                        2 => plain.truncate(place),
                        3 => *group ^= 1 << random.random_range(10..64),
                        4 => *first ^= 1 << random.random_range(0..64),
                        _ => plain[place] ^= 1 << random.random_range(0..8),
                    }
                }
                let chunks = chunks.iter().map(|(group, first, plain)| Chunk::new(*group, *first, plain)).collect();
                writer.append(section.layer(), classes, chunks, run.ranks).unwrap();
            }
            let table = Table::open(&path).unwrap();
            shallow(&table).unwrap();
            match verify_values::<TableError>(&table, &|_| Ok(())) {
                Ok(()) => assert!(
                    values.iter().all(|(position, value)| table.value(position).unwrap() == *value),
                    "round {round}"
                ),
                Err(_) => rejected += 1,
            }
        }
        assert!(rejected > 120, "{rejected}");
    }
}
