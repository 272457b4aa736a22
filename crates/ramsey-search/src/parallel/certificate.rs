//! Writes a search's certificate on all threads and ranks, in rounds.
//!
//! The leader walks a part's closing proofs. If those fit one quota, the part is done. Otherwise their gaps go to the
//! [`Lanes`], which the ranks work off round by round, and the leader then walks the closing proofs again. After each round
//! every rank learns what can now be cited, and the leader puts the sections in the file.

use super::lanes::Lanes;
use super::session::Session;
use super::task::Task;
use crate::abdada::Round;
use crate::partisan::AndOrSearch;
use crate::position::end_within;
use crate::proof::{Citations, Draft, Gap, Layout, Output, Writer, further_rules, gap_bytes};
use crate::transposition::TranspositionTable;
use crate::tree_search::{AnySpace, with_space};
use ramsey_certificate::{CertificateFile, Claim, Part, Section, header};
use ramsey_rules::{Move, Player};
use ramsey_run::wire::{Reader, Wire};
use ramsey_run::{CheckpointFault, Limit, Run, RunError, Silent};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The lanes and then the bytes of a section grow with the part, so that a round is about this fraction of it. A smaller one writes fewer
/// proofs twice, and takes more rounds.
const ROUND_SHARE: usize = 32;
const LEAST_QUOTA: usize = 32 << 10;
const MOST_QUOTA: usize = 1 << 20;
/// A round's sections are in memory several times over. They get this fraction of it.
const MEMORY_SHARE: u64 = 8;
const COPIES: u64 = 8;
/// Shorter loses less to a kill, and waits for the disk more often.
const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(4);
/// The checkpoint's part that says how far the certificate is.
const BOOKMARK: &str = "bookmark";

/// The search must be finished. Every rank calls it, and only the leader has the `result`: the claim and the opening.
pub fn write(
    (task, path): (Task, &Path),
    (space, session): (&AnySpace, &mut Session),
    result: Option<(&Claim, Option<Move>)>,
    run: Run,
) -> Result<(), RunError> {
    run.progress.begin("Writing the certificate (bytes)", None);
    let (layout, spill) =
        (Layout::new(task.game, space.key_width()), path.with_extension(run.ranks.rank().to_string()));
    let (citations, memory, table) = (Citations::new(layout, spill.clone()), session.memory, &mut session.table);
    let mut rank = Rank { task, space, table, citations, spill, part: usize::MAX, memory, run };
    let threads = run.ranks.share(rayon::current_num_threads().to_le_bytes().into());
    let threads = threads.iter().flat_map(|count| count.first_chunk().copied()).map(usize::from_le_bytes).sum();
    match result {
        None => rank.follow()?,
        Some(result) => {
            let written = Leader::new(&mut rank, path, result.0, threads).and_then(|leader| leader.write(result));
            run.ranks.share(Vec::new());
            written?;
        }
    }
    if task.checkpoint.is_none() || !run.ranks.is_leader() {
        _ = std::fs::remove_file(&rank.spill);
    }
    Ok(())
}

/// What each rank does in a round.
struct Rank<'a> {
    task: Task<'a>,
    space: &'a AnySpace,
    table: &'a mut TranspositionTable,
    citations: Citations,
    spill: PathBuf,
    /// The number of the part that the citations are of.
    part: usize,
    memory: u64,
    run: Run<'a>,
}

/// A section, and the stack of its lane after it.
type Walked = (Draft, Vec<u8>);

impl Rank<'_> {
    /// An order is a part and a quota, and then stacks. The last is empty.
    fn follow(&mut self) -> Result<(), RunError> {
        let mut limit: Option<Limit> = None;
        loop {
            let order = self.run.ranks.exchange(vec![Vec::new(); self.run.ranks.count()]).swap_remove(0);
            let mut order = Reader(&order);
            let Some([number, player, loses, horizon, quota]) = order.rows().next() else { return Ok(()) };
            let part =
                Part { player: Player::ALL[player as usize], loses: loses == 1, horizon: horizon.try_into().ok() };
            // The leader gives the last order after any limit that it has met or heard of.
            limit.map_or(Ok(()), Err)?;
            self.begin(number as usize);
            let stacks = std::iter::from_fn(|| order.has_more().then(|| order.bytes().into())).collect();
            let walked = self.walk_lanes(part, quota as usize, stacks);
            match self.report(walked) {
                Ok(_) => {}
                Err(RunError::Limit(its)) => limit = Some(its),
                Err(error) => return Err(error),
            }
        }
    }

    fn begin(&mut self, part: usize) {
        if std::mem::replace(&mut self.part, part) != part {
            self.citations = Citations::new(self.citations.layout, self.spill.clone());
        }
    }

    /// Walks a part's closing proofs, or else gaps from the top of a stack, until the quota is met.
    fn walk<'o>(&'o self, part: Part, quota: usize, walk: Walk, round: &'o Round<'o>) -> Result<Output<'o>, RunError> {
        let Task { game, start, .. } = self.task;
        let mut output = Output::new(game, part, &self.citations, quota, self.run.budget);
        if let Walk::Closing(_) = walk {
            output.body.conclusion();
        }
        with_space!(self.space, space => {
            let mut writer = Writer::new(AndOrSearch::new(space, round), &mut output);
            match walk {
                Walk::Closing(steps) => {
                    for &(step, is_opening) in steps {
                        step.filter(|_| is_opening).into_iter().for_each(|step| writer.play(step));
                        let position = step.map_or(*start, |step| game.after(start, step));
                        if end_within(game, &position, part.horizon).is_none() {
                            writer.walk(&Gap::at(position))?;
                        }
                    }
                }
                Walk::Gaps(stack) => {
                    while !stack.is_empty() && !writer.is_full() {
                        writer.walk(&Gap::read(game, &stack.split_off(stack.len() - gap_bytes(game))))?;
                    }
                }
            }
        });
        Ok(output)
    }

    fn walk_lanes(&self, part: Part, quota: usize, stacks: Vec<Vec<u8>>) -> Result<Vec<Walked>, RunError> {
        let walk = |mut stack| {
            let round = Round::new(self.table, self.run.budget, &Silent);
            let output = self.run.budget.watch(|| self.walk(part, quota, Walk::Gaps(&mut stack), &round))??;
            Ok((output.section(), stack))
        };
        stacks.into_par_iter().with_max_len(1).map(walk).collect()
    }

    /// Gives every rank this one's records, and the leader its sections too. Adds the records of all, by rising rank,
    /// and returns what came here with them. After a limit on any rank, nothing is added.
    fn report(&mut self, walked: Result<Vec<Walked>, RunError>) -> Result<Vec<Walked>, RunError> {
        let (walked, mut records, mut sections) =
            (self.citations.check().and(walked), Wire::default(), Wire::default());
        records.rows([[walked
            .as_ref()
            .err()
            .map_or(0, |error| 1 + u64::from(matches!(error, RunError::Limit(Limit::Time))))]]);
        records.bytes(&walked.iter().flatten().map(|(draft, _)| &draft.records[..]).collect::<Vec<_>>().concat());
        for (draft, stack) in walked.iter().flatten() {
            draft.send(&mut sections);
            sections.bytes(stack);
        }
        let mut outgoing = vec![records.0; self.run.ranks.count()];
        outgoing[0].extend(sections.0);
        let incoming = self.run.ranks.exchange(outgoing);
        walked?;
        let mut readers: Vec<_> = incoming.iter().map(|message| Reader(message)).collect();
        if let Some(failure) = readers.iter_mut().filter_map(|reader| reader.rows().find(|&[its]| its != 0)).max() {
            return Err(if failure == [2] { Limit::Time } else { Limit::Cancelled }.into());
        }
        let mut all = Vec::new();
        for mut reader in readers {
            self.add(reader.bytes())?;
            while reader.has_more() {
                all.push((Draft::receive(&mut reader), reader.bytes().into()));
            }
        }
        Ok(all)
    }

    /// The table gives up half of the memory for the citations, and more if their index needs it.
    fn add(&mut self, records: &[u8]) -> Result<(), RunError> {
        let memory = self.memory - self.memory / MEMORY_SHARE;
        let index = self.citations.index_bytes(records.len() / self.citations.layout.bytes);
        if index > memory {
            let (work, allowed) = ("the index of the certificate that is written so far", self.run.budget.memory);
            return Err(Limit::Memory { work, needed: allowed - memory + index, allowed }.into());
        }
        self.table.shrink_to((self.memory / 2).min(memory - index));
        self.citations.add(records, memory.saturating_sub(self.table.most_bytes()))
    }
}

enum Walk<'a> {
    /// Each is the proof of the start or of the position after a move, and says whether that move is written first.
    Closing(&'a [(Option<Move>, bool)]),
    Gaps(&'a mut Vec<u8>),
}

struct Leader<'r, 'a> {
    rank: &'r mut Rank<'a>,
    header: String,
    file: CertificateFile,
    lanes: Lanes,
    /// The part in which an earlier run stopped, and the state of its citations.
    resumed: (usize, [u64; 2]),
    /// Whether the checkpoint has a bookmark.
    has_saved: bool,
    saved_at: Instant,
    /// The bytes of this part's sections.
    written: usize,
}

impl<'r, 'a> Leader<'r, 'a> {
    fn new(rank: &'r mut Rank<'a>, path: &Path, claim: &Claim, threads: usize) -> Result<Self, RunError> {
        let Task { game, start, checkpoint, .. } = rank.task;
        let header = header(game, start, claim.clone(), &further_rules(game, claim));
        let bookmark = checkpoint.map(|checkpoint| checkpoint.load_bytes(BOOKMARK)).transpose()?.flatten();
        let mut reader = Reader(bookmark.as_deref().unwrap_or_default());
        let saved = (reader.bytes() == header.as_bytes() && path.exists()).then(|| reader.rows().next()).flatten();
        let (file, resumed, written) = match saved {
            Some([length, sections, check, part, records, checksum, written]) => {
                rank.run.progress.note("Going on with the certificate");
                let file = CertificateFile::resume(path, [length, sections, check], rank.run.budget)?;
                (file, (part as usize, [records, checksum]), written as usize)
            }
            None => {
                checkpoint.iter().try_for_each(|checkpoint| checkpoint.discard(BOOKMARK))?;
                (CertificateFile::create(path, &header)?, (0, rank.citations.state()), 0)
            }
        };
        let (lanes, has_saved) = (Lanes::new(threads, gap_bytes(game)), saved.is_some());
        Ok(Leader { rank, header, file, lanes, resumed, has_saved, saved_at: Instant::now(), written })
    }

    fn write(mut self, (claim, opening): (&Claim, Option<Move>)) -> Result<(), RunError> {
        let Task { game, start, .. } = self.rank.task;
        let movers = Part::of_mover(game, claim.value, start.mover());
        for (number, (part, steps)) in claim.parts(game).into_iter().enumerate().skip(self.resumed.0) {
            self.rank.begin(number);
            match number == self.resumed.0 {
                true => self.take_up(part)?,
                // The bookmark must not rest on the citations that this part overwrites.
                false if self.has_saved => self.save()?,
                false => {}
            }
            let opening = opening.filter(|_| movers == Some(part) && end_within(game, start, part.horizon).is_none());
            let closing: Vec<_> = steps.into_iter().map(|step| (step.or(opening), step.is_none())).collect();
            if let Err(error) = self.write_part(part, &closing) {
                let is_whole = matches!(error, RunError::Limit(Limit::Time | Limit::Cancelled));
                return if is_whole { self.save().and(Err(error)) } else { Err(error) };
            }
            self.written = 0;
        }
        self.file.finish()
    }

    /// Gives all ranks the citations of an earlier run.
    fn take_up(&mut self, part: Part) -> Result<(), RunError> {
        let (state @ [all, _], spill) = (self.resumed.1, self.rank.spill.clone());
        let damaged = || RunError::Checkpoint(spill.clone(), CheckpointFault::Damaged);
        while self.rank.citations.state()[0] < all {
            self.rank.run.budget.poll()?;
            let records = self.rank.citations.saved(all).ok_or_else(damaged)?;
            self.order(part);
            self.rank.report(Ok(vec![(Draft { records, ..Draft::default() }, Vec::new())]))?;
        }
        if self.rank.citations.state() == state { Ok(()) } else { Err(damaged()) }
    }

    fn quota(&self) -> usize {
        let lanes = self.lanes.stacks.len();
        let most = (self.rank.memory / MEMORY_SHARE / COPIES) as usize / lanes;
        (self.written / ROUND_SHARE / lanes)
            .clamp(LEAST_QUOTA, MOST_QUOTA)
            .min(most)
            .min(self.rank.task.most_section_bytes)
    }

    /// Deals the lanes out, and returns the leader's own.
    fn order(&mut self, part: Part) -> Vec<Vec<u8>> {
        let (ranks, horizon, mut order) =
            (self.rank.run.ranks, part.horizon.map_or(u64::MAX, u64::from), Wire::default());
        order.rows([[self.rank.part as u64, part.player as u64, part.loses.into(), horizon, self.quota() as u64]]);
        let (mut orders, mut own) = (vec![order; ranks.count()], Vec::new());
        self.lanes.balance();
        for (lane, stack) in self.lanes.stacks.iter_mut().map(std::mem::take).filter(|its| !its.is_empty()).enumerate()
        {
            match lane % ranks.count() {
                0 => own.push(stack),
                rank => orders[rank].bytes(&stack),
            }
        }
        ranks.exchange(orders.into_iter().map(|order| order.0).collect());
        own
    }

    fn write_part(&mut self, part: Part, closing: &[(Option<Move>, bool)]) -> Result<(), RunError> {
        let (game, run) = (self.rank.task.game, self.rank.run);
        loop {
            self.lanes.widen(self.written / ROUND_SHARE / LEAST_QUOTA);
            let (quota, counts) = (self.quota(), self.rank.citations.counts);
            let walked = if self.lanes.is_empty() {
                let round = Round::new(self.rank.table, run.budget, &Silent);
                let output = run.budget.watch(|| self.rank.walk(part, 2 * quota, Walk::Closing(closing), &round))??;
                if !output.is_full() {
                    self.rank.citations.check()?;
                    return self.file.write(&output.whole().placed(game, &counts));
                }
                let walked = vec![(output.section(), Vec::new())];
                self.lanes.reset();
                self.order(part);
                Ok(walked)
            } else {
                let own = self.order(part);
                self.rank.walk_lanes(part, quota, own)
            };
            let (drafts, stacks): (Vec<_>, Vec<_>) = self.rank.report(walked)?.into_iter().unzip();
            stacks
                .into_iter()
                .zip(&drafts)
                .enumerate()
                .for_each(|(lane, its)| self.lanes.put(lane, its.0, &its.1.gaps));
            self.append(drafts, counts)?;
            if self.saved_at.elapsed() >= TIME_BETWEEN_SAVES {
                self.save()?;
            }
        }
    }

    /// `counts` are the lengths of the lists before the first.
    fn append(&mut self, drafts: Vec<Draft>, mut counts: [u64; 16]) -> Result<(), RunError> {
        let with_counts = |draft: Draft| {
            let before = counts;
            counts.iter_mut().zip(0..).for_each(|(count, step)| *count += draft.additions.get(&step).unwrap_or(&0));
            (draft, before)
        };
        let drafts: Vec<_> = drafts.into_iter().filter(|draft| !draft.bytes.is_empty()).map(with_counts).collect();
        let (game, bytes) = (self.rank.task.game, drafts.iter().map(|(draft, _)| draft.bytes.len()).sum::<usize>());
        let section = |(draft, counts): (Draft, _)| Section::new(draft.placed(game, &counts), draft.additions);
        drafts.into_par_iter().map(section).collect::<Vec<_>>().iter().try_for_each(|its| self.file.append(its))?;
        self.written += bytes;
        self.rank.run.progress.advance(bytes as u64);
        Ok(())
    }

    fn save(&mut self) -> Result<(), RunError> {
        let Some(checkpoint) = self.rank.task.checkpoint else { return Ok(()) };
        self.rank.citations.save()?;
        let ([length, sections, check], [records, checksum]) = (self.file.bookmark()?, self.rank.citations.state());
        let mut bookmark = Wire::default();
        bookmark.bytes(self.header.as_bytes());
        bookmark.rows([[length, sections, check, self.rank.part as u64, records, checksum, self.written as u64]]);
        (self.has_saved, self.saved_at) = (true, Instant::now());
        checkpoint.save(BOOKMARK, |file| file.write_all(&bookmark.0))
    }
}
