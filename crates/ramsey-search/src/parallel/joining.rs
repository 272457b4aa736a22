//! Each rank writes the lemmas of what it settled to the shared folder, and the leader joins them in one certificate.

use super::frontier::Frontier;
use super::rank_search::RankSearch;
use super::subproblem::Subproblem;
use crate::proof::further_rules;
use ramsey_certificate::{CertificateFile, Part, header};
use ramsey_rules::{Game, Outcome, Position};
use ramsey_run::{Checkpoint, Run, RunError};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

pub struct Joining<'a> {
    pub game: &'a Game,
    pub start: &'a Position,
    pub outcome: Outcome,
    pub checkpoint: &'a Checkpoint,
    pub run: Run<'a>,
}

impl Joining<'_> {
    /// `frontier` is the leader's.
    pub fn write(&self, searcher: &RankSearch, frontier: Option<&Frontier>, path: &Path) -> Result<(), RunError> {
        let Joining { game, start, outcome, run, .. } = *self;
        run.progress.begin("Writing the certificate (the first rank's bytes)", None);
        let create = |_| CertificateFile::create(path, &header(game, start, outcome, &further_rules(game)));
        let mut file = frontier.map(create).transpose()?;
        let piece_path = |rank: usize| self.checkpoint.path(&format!("{rank}.lemmas"));
        for part in Part::all(game, outcome) {
            let assigned = |rank| frontier.map_or(Vec::new(), |frontier| pack(part, frontier.lemmas_for(part, rank)));
            let positions = unpack(&run.ranks.exchange((0..run.ranks.count()).map(assigned).collect())[0]);
            let own_path = piece_path(run.ranks.rank());
            let mut piece = File::create(&own_path).map_err(RunError::io(&own_path))?;
            searcher
                .write_lemmas(part, &positions, &mut |bytes| piece.write_all(bytes).map_err(RunError::io(&own_path)))?;
            piece.sync_all().map_err(RunError::io(&own_path))?;
            run.ranks.barrier();
            if let (Some(frontier), Some(file)) = (frontier, &mut file) {
                (0..run.ranks.count()).try_for_each(|rank| append(&piece_path(rank), file))?;
                file.write(&frontier.conclusion(part))?;
            }
        }
        file.map_or(Ok(()), CertificateFile::finish)
    }
}

fn append(path: &Path, certificate: &mut CertificateFile) -> Result<(), RunError> {
    let mut piece = BufReader::with_capacity(1 << 20, File::open(path).map_err(RunError::io(path))?);
    while let bytes @ [_, ..] = piece.fill_buf().map_err(RunError::io(path))? {
        let count = bytes.len();
        certificate.write(bytes)?;
        piece.consume(count);
    }
    Ok(())
}

/// Each position as the length of a subproblem's bytes, and those bytes.
fn pack(part: Part, positions: Vec<Position>) -> Vec<u8> {
    let subproblems =
        positions.into_iter().map(|position| Subproblem { id: 0, position, victim: part.player, nodes: 0 }.to_bytes());
    subproblems.flat_map(|bytes| (bytes.len() as u16).to_le_bytes().into_iter().chain(bytes)).collect()
}

fn unpack(mut message: &[u8]) -> Vec<Position> {
    let next = || {
        let length = u16::from_le_bytes(*message.split_off(..2)?.first_chunk()?);
        Some(Subproblem::from_bytes(message.split_off(..length.into())?).position)
    };
    std::iter::from_fn(next).collect()
}
