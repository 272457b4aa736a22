//! Each rank writes the lemmas of what it settled to the shared folder, and the leader joins them in one certificate.

use super::conclusion::Conclusion;
use super::inquiry::Inquiry;
use super::rank_search::RankSearch;
use super::subproblem::Subproblem;
use ramsey_certificate::{CertificateFile, Part};
use ramsey_rules::Position;
use ramsey_run::{Run, RunError};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

/// Every rank calls it. `inquiry` is the leader's, and is done.
pub fn write_jointly(searcher: &RankSearch, inquiry: Option<&Inquiry>, path: &Path, run: Run) -> Result<(), RunError> {
    run.progress.begin("Writing the certificate (the first rank's bytes)", None);
    let mut file = inquiry.map(|inquiry| CertificateFile::create(path, &Conclusion::header(inquiry))).transpose()?;
    let (mut conclusions, ranks) = (inquiry.into_iter().flat_map(Conclusion::all), 0..run.ranks.count());
    let piece_path = |rank: usize| path.with_extension(format!("{rank}.lemmas"));
    loop {
        let conclusion = conclusions.next();
        let assigned = |rank| conclusion.as_ref().map_or(Vec::new(), |its| pack(its.part, its.lemmas_for(rank)));
        let Some((part, positions)) = unpack(&run.ranks.exchange(ranks.clone().map(assigned).collect())[0]) else {
            return file.map_or(Ok(()), CertificateFile::finish);
        };
        let own_path = piece_path(run.ranks.rank());
        let mut piece = File::create(&own_path).map_err(RunError::io(&own_path))?;
        if let Some(part) = part {
            let mut write = |bytes: &[u8]| piece.write_all(bytes).map_err(RunError::io(&own_path));
            searcher.write_lemmas(part, &positions, &mut write)?;
        }
        piece.sync_all().map_err(RunError::io(&own_path))?;
        run.ranks.barrier();
        if let (Some(conclusion), Some(file)) = (conclusion, &mut file) {
            ranks.clone().try_for_each(|rank| move_into(&piece_path(rank), file))?;
            file.write(&conclusion.bytes())?;
        }
    }
}

fn move_into(path: &Path, certificate: &mut CertificateFile) -> Result<(), RunError> {
    let mut piece = BufReader::with_capacity(1 << 20, File::open(path).map_err(RunError::io(path))?);
    while let bytes @ [_, ..] = piece.fill_buf().map_err(RunError::io(path))? {
        let count = bytes.len();
        certificate.write(bytes)?;
        piece.consume(count);
    }
    fs::remove_file(path).map_err(RunError::io(path))
}

/// Whether the part's player loses, and then each position as the length of a subproblem's bytes, and those bytes.
fn pack(part: Part, positions: Vec<Position>) -> Vec<u8> {
    let bytes = |position| Subproblem { id: 0, position, question: part.into(), nodes: 0 }.to_bytes();
    let sized = |bytes: Vec<u8>| (bytes.len() as u16).to_le_bytes().into_iter().chain(bytes);
    std::iter::once(part.loses.into()).chain(positions.into_iter().map(bytes).flat_map(sized)).collect()
}

/// `None` after the last part. A rank with no positions is not told the part.
fn unpack(message: &[u8]) -> Option<(Option<Part>, Vec<Position>)> {
    let (&loses, mut message) = message.split_first()?;
    let next = || {
        let length = u16::from_le_bytes(*message.split_off(..2)?.first_chunk()?);
        Some(Subproblem::from_bytes(message.split_off(..length.into())?))
    };
    let subproblems: Vec<Subproblem> = std::iter::from_fn(next).collect();
    let part =
        |its: &Subproblem| Part { player: its.question.victim, loses: loses == 1, horizon: its.question.horizon };
    Some((subproblems.first().map(part), subproblems.iter().map(|subproblem| subproblem.position).collect()))
}
