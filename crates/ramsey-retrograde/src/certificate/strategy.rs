//! Draws a certificate from a table.
//!
//! Stages are taken in the order of play. A lemma answers each of the opponent's moves with one reply and cites the
//! position after it, which becomes a lemma of a later stage. A reply that lands on a lemma that is needed anyway
//! costs nothing, and needs no look at the table, so it comes first. The file lists the lemmas backward.

use super::replies::ranked_replies;
use super::spill::Spill;
use crate::successors::safe_edges;
use ramsey_certificate::{Body, CertificateFile, Part, header};
use ramsey_rules::symmetry::{Key, Labeler};
use ramsey_rules::{Game, Move, Position, Relabeling, Turn, with_key_words};
use ramsey_run::memory::BASE_BYTES;
use ramsey_run::{Run, RunError};
use ramsey_table::Table;
use ramsey_table::prober::Prober;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

/// Lemmas whose drafts do not see each other's citations. It is fixed, so that the bytes do not depend on the threads.
/// More can be drafted side by side, and look at the table more often.
const BATCH: usize = 4096;
/// The drafts that are held at a time. More keep the threads busier, and take more memory.
const DRAFTS_PER_THREAD: usize = 64;

/// Writes a certificate, in the core rules, of the outcome at the table's start. `spill_path` is for scratch.
pub fn write_certificate(table: &Table, path: &Path, spill_path: &Path, run: Run) -> Result<(), RunError> {
    let (game, start) = (table.game(), table.start());
    let claim = table.value(start)?.outcome;
    let mut file = CertificateFile::create(path, &header(game, start, claim, &[]))?;
    let labeler = Labeler::new(game);
    for part in Part::all(game, claim) {
        let mut spill = Spill::create(spill_path)?;
        with_key_words!(labeler.key_words(), WORDS => {
            Strategy::<WORDS> { game, table, part, labeler: &labeler, stages: BTreeMap::new(), before_batch: BTreeMap::new() }.write(&mut spill, run)?;
        });
        spill.drain_backward(|bytes| {
            run.budget.poll()?;
            file.write(bytes)
        })?;
    }
    file.finish()
}

/// Sorts in the order of play: by layer, and within one the middles of turns before the beginnings that they lead to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stage {
    layer: usize,
    taken: Reverse<u16>,
    turn: Turn,
}

impl Stage {
    fn new(layer: usize, turn: Turn) -> Stage {
        Stage { layer, taken: Reverse(turn.taken), turn }
    }
}

/// A way to go on: the prover's move if there is one, then a citation of this class.
struct Citation<const WORDS: usize> {
    step: Option<Move>,
    stage: Stage,
    key: Key<WORDS>,
    relabeling: Relabeling,
}

/// A proof with gaps. Each gap has its place in the bytes, and citations: the first is known to hold, and any
/// other holds if it has become a lemma in the meantime.
struct Draft<'a, const WORDS: usize> {
    body: Body<'a>,
    gaps: Vec<(usize, Vec<Citation<WORDS>>)>,
}

struct Strategy<'a, const WORDS: usize> {
    game: &'a Game,
    table: &'a Table,
    part: Part,
    labeler: &'a Labeler,
    /// The lemmas that are cited and not yet proved, each with its distance from the end of its stage in the file.
    stages: BTreeMap<Stage, FxHashMap<Key<WORDS>, u32>>,
    /// How many of those each stage had when this batch began.
    before_batch: BTreeMap<Stage, u32>,
}

impl<'a, const WORDS: usize> Strategy<'a, WORDS> {
    fn write(mut self, spill: &mut Spill, run: Run) -> Result<(), RunError> {
        let (start, layers) = (self.table.start(), self.table.classes_by_layer());
        // A strategy's share of a layer falls as the layer grows; a root of its size is a fair guess at the work.
        let work = |layer: usize| (layers[layer] as f64).powf(0.8) as u64;
        run.progress.begin("Writing the certificate", Some((start.layer()..layers.len()).map(work).sum()));

        let mut conclusion = Drafter::new(&self).draft();
        conclusion.body.conclusion();
        let (key, relabeling) = self.labeler.clone().canonical(start.coloring());
        let first = Citation { step: None, stage: Stage::new(start.layer(), start.turn()), key, relabeling };
        conclusion.gaps.push((conclusion.body.bytes.len(), vec![first]));
        spill.push(&self.fill(conclusion))?;

        let mut reported = start.layer();
        while let Some((stage, lemmas)) = self.stages.pop_first() {
            run.progress.detail(&format!("layer {}", stage.layer));
            run.progress.advance((std::mem::replace(&mut reported, stage.layer)..stage.layer).map(work).sum());
            self.table.forget_below(stage.layer);
            let mut keys = vec![Key([0; WORDS]); lemmas.len()];
            lemmas.into_iter().for_each(|(key, distance)| keys[distance as usize] = key);
            for batch in keys.chunks(BATCH) {
                let held = keys.len() + self.stages.values().map(FxHashMap::capacity).sum::<usize>();
                // The other half of the memory is for the table's chunks.
                let bytes = 2 * (held * 2 * size_of::<(Key<WORDS>, u32)>()) as u64;
                run.budget.check_memory("the certificate", BASE_BYTES + bytes)?;
                self.before_batch = self.stages.iter().map(|(&stage, lemmas)| (stage, lemmas.len() as u32)).collect();
                let mut proofs: Vec<Vec<u8>> = Vec::new();
                for keys in batch.chunks(DRAFTS_PER_THREAD * rayon::current_num_threads()) {
                    run.budget.poll()?;
                    let drafts =
                        keys.par_iter().map_init(|| Drafter::new(&self), |drafter, key| drafter.lemma(key, stage.turn));
                    let drafts: Vec<Draft<WORDS>> = drafts.collect::<Result<_, _>>()?;
                    proofs.extend(drafts.into_iter().map(|draft| self.fill(draft)));
                }
                proofs.reverse();
                spill.push(&proofs.concat())?;
            }
        }
        Ok(())
    }

    fn distance(&self, citation: &Citation<WORDS>) -> Option<u32> {
        self.stages.get(&citation.stage)?.get(&citation.key).copied()
    }

    fn distance_before_batch(&self, citation: &Citation<WORDS>) -> Option<u32> {
        self.distance(citation)
            .filter(|distance| self.before_batch.get(&citation.stage).is_some_and(|had| distance < had))
    }

    /// Fills each gap with a lemma that is cited already, or else makes one of the best citation.
    fn fill(&mut self, draft: Draft<WORDS>) -> Vec<u8> {
        if draft.gaps.is_empty() {
            return draft.body.bytes;
        }
        let (mut body, mut copied) = (Body::new(self.game), 0);
        for (place, citations) in draft.gaps {
            body.bytes.extend_from_slice(&draft.body.bytes[std::mem::replace(&mut copied, place)..place]);
            let (citation, distance) =
                citations.iter().find_map(|citation| Some((citation, self.distance(citation)?))).unwrap_or_else(|| {
                    let lemmas = self.stages.entry(citations[0].stage).or_default();
                    lemmas.insert(citations[0].key, lemmas.len() as u32);
                    (&citations[0], lemmas.len() as u32 - 1)
                });
            citation.write(distance, &mut body);
        }
        body.bytes.extend_from_slice(&draft.body.bytes[copied..]);
        body.bytes
    }
}

impl<const WORDS: usize> Citation<WORDS> {
    fn write(&self, distance: u32, body: &mut Body) {
        self.step.into_iter().for_each(|step| body.play(step));
        body.cite(distance.into(), &self.relabeling);
    }
}

/// One thread's tools for drafting. Its labeler holds the position whose proof is being written.
struct Drafter<'s, 'a, const WORDS: usize> {
    strategy: &'s Strategy<'a, WORDS>,
    game: &'a Game,
    labeler: Labeler,
    prober: Prober<'a>,
}

impl<'s, 'a, const WORDS: usize> Drafter<'s, 'a, WORDS> {
    fn new(strategy: &'s Strategy<'a, WORDS>) -> Self {
        Drafter {
            strategy,
            game: strategy.game,
            labeler: strategy.labeler.clone(),
            prober: Prober::new(strategy.table),
        }
    }

    fn draft(&self) -> Draft<'a, WORDS> {
        Draft { body: Body::new(self.game), gaps: Vec::new() }
    }

    fn lemma(&mut self, key: &Key<WORDS>, turn: Turn) -> Result<Draft<'a, WORDS>, RunError> {
        let (game, part, mut draft) = (self.game, self.strategy.part, self.draft());
        let position = Position::trusted(self.labeler.hold_key(key), turn);
        draft.body.lemma(&position);
        if part.is_prover(position.mover()) {
            return self.reply(&position, &mut draft).map(|()| draft);
        }
        draft.body.every_move();
        for step in game.moves(&position) {
            let next = game.after(&position, step);
            if game.end(&next).is_some() {
                continue;
            }
            if !part.is_prover(next.mover()) {
                let citation = Citation { step: None, ..self.citation(&position, step) };
                draft.gaps.push((draft.body.bytes.len(), vec![citation]));
            } else if let Move::Color(edge, color) = step {
                self.labeler.push(edge, color);
                self.reply(&next, &mut draft)?;
                self.labeler.pop();
            } else {
                self.reply(&next, &mut draft)?;
            }
        }
        Ok(draft)
    }

    /// The class after a move from the held position.
    fn citation(&mut self, position: &Position, step: Move) -> Citation<WORDS> {
        let (game, layer) = (self.game, self.labeler.held_edges());
        let ((key, relabeling), stage) = match step {
            Move::Color(edge, color) => {
                (self.labeler.label_with(edge, color), Stage::new(layer + 1, game.turn_after_edge(position.turn())))
            }
            Move::Stop => (self.labeler.label(), Stage::new(layer, Turn::of(game.next_player(position.mover())))),
        };
        Citation { step: Some(step), stage, key, relabeling }
    }

    /// Writes the prover's move in the held position, and what follows it.
    fn reply(&mut self, position: &Position, draft: &mut Draft<WORDS>) -> Result<(), RunError> {
        let (game, part, coloring, turn) = (self.game, self.strategy.part, position.coloring(), position.turn());
        let mut safe = Vec::with_capacity(game.edges().len());
        let can_complete = safe_edges(game, coloring, &[turn], &mut safe).contains(&true);
        if can_complete && game.allows_completion() && part.holds_at_end(game.end_by_completion(turn.player).loser) {
            let completes =
                |step: &Move| matches!(*step, Move::Color(edge, color) if game.completes(coloring, edge, color));
            draft.body.play(game.moves(position).into_iter().find(completes).expect("an edge completes a target"));
            return Ok(());
        }

        let replies = ranked_replies(game, position, &safe);
        let mut citations = Vec::with_capacity(replies.len());
        for &step in &replies {
            let citation = self.citation(position, step);
            if let Some(distance) = self.strategy.distance_before_batch(&citation) {
                citation.write(distance, &mut draft.body);
                return Ok(());
            }
            citations.push(citation);
        }

        for (place, step) in replies.into_iter().enumerate() {
            let next = game.after(position, step);
            if self.prober.value(&next)?.outcome.forces(part.player) != part.loses {
                continue;
            }
            // An opponent who can only end the game is not worth a lemma.
            safe_edges(game, next.coloring(), &[next.turn()], &mut safe);
            if game.end(&next).is_some() {
                draft.body.play(step);
            } else if safe.is_empty() && !part.is_prover(next.mover()) && game.turn_after_stop(next.turn()).is_none() {
                draft.body.play(step);
                draft.body.every_move();
            } else {
                draft.gaps.push((draft.body.bytes.len(), citations.split_off(place)));
            }
            return Ok(());
        }
        Err(RunError::Fault(format!("the table's value does not hold at {:?}", position.coloring())))
    }
}
