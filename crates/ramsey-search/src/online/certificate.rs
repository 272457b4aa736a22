//! Writes both strategies, a layer of positions for each number of rounds, as in `docs/online-format.md`.

use super::form::{CAPACITY, ISOLATED, Link};
use super::position::{Node, Reduced, Sight, Words, key_width};
use super::search::Searcher;
use super::solver::{Bounds, Solver, Stop};
use crate::abdada::Halt;
use ramsey_certificate::{CertificateFile, push_number};
use ramsey_rules::{Edge, Graph, Members, OnlineGame};
use ramsey_run::{Budget, RunError};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::path::Path;

/// The format allows no more. Fewer leave threads idle for longer at the end of each.
const BATCH_PROOFS: usize = 1 << 12;
const PROOFS_FOR_A_TASK: usize = 32;
/// What a lemma takes in memory besides two copies of its key.
const LEMMA_BYTES: usize = 64;

/// The header, with its closing empty line. No rounds stands for a Painter who lasts.
pub fn header(game: &OnlineGame, rounds: Option<usize>) -> String {
    let cells = |graph: &Graph| -> String {
        Edge::all(graph.order()).map(|pair| if graph.edges().contains(pair) { '1' } else { '0' }).collect()
    };
    let target = |members: &Members| {
        let graphs =
            members.graphs.iter().map(|target| format!("{}:{}", target.graph().order(), cells(target.graph())));
        let cycles = if members.even_cycles { Some("cycle") } else { members.odd_cycles.then_some("odd-cycle") };
        let words = cycles.into_iter().chain(members.trees_of_order.map(|_| "spanning-tree")).map(String::from);
        graphs.chain(words).reduce(|all, word| format!("{all} {word}")).unwrap_or("none".into())
    };
    let highest = game.start().iter().map(|(edge, _)| edge.ends().1).max().unwrap_or(1);
    let order = game.board().map_or(highest + 1, Graph::order);
    let start: String =
        Edge::all(order).map(|pair| game.start().color_of(pair).map_or('.', |its| its.letter())).collect();
    format!(
        "ramsey certificate 1\nonline {}\nboard {}\n{}start {order} {start}\nrounds {}\n\n",
        game.colors().len(),
        game.board().map_or("none".into(), |board| format!("{order} {}", cells(board))),
        String::from_iter(game.colors().iter().map(|&color| format!("target {}\n", target(game.members(color))))),
        rounds.map_or("none".into(), |rounds| rounds.to_string()),
    )
}

/// For bounds that have met, or that have Painter's coloring. The lemmas in hand may take `memory` bytes.
pub fn write(solver: &Solver, bounds: &Bounds, path: &Path, memory: u64) -> Result<(), Stop> {
    let (game, upper) = (solver.game, bounds.upper);
    solver.run.progress.begin("Writing the certificate (bytes)", None);
    let mut file = CertificateFile::create(path, &header(game, upper.map(|upper| upper.0)))?;
    if let Some((rounds, opening)) = upper {
        let ([u, v], budget) = (opening.ends().into(), &Budget::with_memory(memory));
        file.write(&[u as u8, v as u8])?;
        write_part(solver, Player::Builder { opening: Some([u, v]) }, rounds, &mut file, budget)?;
        write_part(solver, Player::Painter, rounds - 1, &mut file, budget)?;
    } else if let Some(coloring) = &bounds.coloring {
        file.write(&Vec::from_iter(game.free_edges().flat_map(|edge| coloring.color_of(edge)).map(|its| its as u8)))?;
    }
    Ok(file.finish()?)
}

#[derive(Clone, Copy)]
enum Player {
    Builder { opening: Option<[usize; 2]> },
    Painter,
}

/// A proof whose citations have no numbers yet.
#[derive(Default)]
struct Proof {
    bytes: Vec<u8>,
    /// Each with its place in the bytes.
    cited: Vec<(usize, Words)>,
}

#[derive(Default)]
struct Layer {
    keys: Vec<u64>,
    numbers: FxHashMap<Box<[u64]>, u64>,
}

fn write_part(
    solver: &Solver,
    mut player: Player,
    first_rounds: usize,
    file: &mut CertificateFile,
    memory: &Budget,
) -> Result<(), Stop> {
    let width = key_width(solver.game);
    // The start is not reduced, so in the first layer a key only stands in for it.
    let mut keys = vec![0; width];
    for rounds in (0..=first_rounds).rev() {
        let mut next = Layer::default();
        for batch in keys.chunks(BATCH_PROOFS * width) {
            let prove = |searcher: &mut Searcher, key: &[u64]| {
                let mut links = solver.start.clone();
                if rounds < first_rounds {
                    searcher.space.unpack(&widened(key), &mut links);
                }
                let node = searcher.node(&links, rounds)?;
                prove(searcher, player, &node)
            };
            let task =
                |keys: &[u64]| solver.alone(|searcher| keys.chunks(width).map(|key| prove(searcher, key)).collect());
            let proofs: Result<Vec<Option<Vec<Proof>>>, Stop> =
                batch.par_chunks(PROOFS_FOR_A_TASK * width).map(task).collect();
            let proofs = proofs?.into_iter().collect::<Option<Vec<_>>>();
            let proofs = proofs.ok_or(RunError::Fault("a position of a strategy has no good move".into()))?;
            let bytes = solver.alone(|searcher| Ok(encode(searcher, proofs.iter().flatten(), &mut next)))?;
            memory.check_memory(
                "the certificate",
                (8 * keys.len() + (16 * width + LEMMA_BYTES) * next.numbers.len()) as u64,
            )?;
            solver.run.budget.poll()?;
            solver.run.progress.advance(bytes.len() as u64);
            file.write(&bytes)?;
        }
        keys = next.keys;
        if let Player::Builder { opening } = &mut player {
            *opening = None;
        }
    }
    Ok(())
}

fn widened(key: &[u64]) -> Words {
    std::array::from_fn(|word| key.get(word).copied().unwrap_or(0))
}

/// A batch: the lemmas that these proofs are the first to cite, and then the proofs.
fn encode<'p>(searcher: &Searcher, proofs: impl Iterator<Item = &'p Proof> + Clone, next: &mut Layer) -> Vec<u8> {
    let (width, known) = (searcher.space.width, next.numbers.len());
    let (mut lemmas, mut tail, mut numbered, mut links) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    push_number(&mut tail, proofs.clone().count() as u64);
    for Proof { bytes, cited } in proofs {
        let mut copied = 0;
        for (place, words) in cited {
            let number = next.numbers.get(&words[..width]).copied().unwrap_or_else(|| {
                searcher.space.unpack(words, &mut links);
                push_number(&mut lemmas, links.len() as u64);
                lemmas.extend(links.iter().flat_map(|&Link { ends: [u, v], color }| [u, v | color << 5]));
                next.keys.extend(&words[..width]);
                next.numbers.insert(words[..width].into(), next.numbers.len() as u64 + 1);
                next.numbers.len() as u64
            });
            numbered.extend(&bytes[std::mem::replace(&mut copied, *place)..*place]);
            push_number(&mut numbered, number);
        }
        numbered.extend(&bytes[copied..]);
        push_number(&mut tail, numbered.len() as u64);
        tail.append(&mut numbered);
    }
    let mut head = Vec::new();
    push_number(&mut head, (next.numbers.len() - known) as u64);
    [head, lemmas, tail].concat()
}

/// `None` if the player does not succeed from here after all.
fn prove(searcher: &mut Searcher, player: Player, node: &Node) -> Result<Option<Proof>, Halt> {
    let (mut proof, game) = (Proof::default(), searcher.space.game);
    match player {
        Player::Builder { opening } => {
            let edge = opening.map_or_else(|| searcher.winning_edge(node, CAPACITY), |edge| Ok(Some(edge)))?;
            let Some(edge) = edge else { return Ok(None) };
            proof.bytes.extend(edge.iter().filter(|_| opening.is_none()).map(|&end| end as u8));
            for color in 0..node.reaches.len() {
                match searcher.after(node, edge, color)? {
                    Sight::Complete => proof.step(game, None),
                    Sight::Open(next) => proof.step(game, Some(&next)),
                    Sight::OutOfReach => return Ok(None),
                }
            }
        }
        Player::Painter => {
            for (pair, is_live) in node.free_pairs() {
                if !is_live {
                    proof.bytes.push(0);
                    continue;
                }
                let Some((color, next)) = searcher.reply(node, pair, false)? else { return Ok(None) };
                proof.bytes.push(color as u8 + 1);
                proof.step(game, next.as_ref());
            }
        }
    }
    Ok(Some(proof))
}

impl Proof {
    /// A citation, whose maps lead from the lemma back to the position, or else 0.
    fn step(&mut self, game: &OnlineGame, next: Option<&Reduced>) {
        let Some(next) = next else { return self.bytes.push(0) };
        self.cited.push((self.bytes.len(), next.words));
        for labels in [&next.colors[..game.colors().len()], &next.vertices] {
            let (begin, used) = (self.bytes.len(), labels.iter().enumerate().filter(|(_, label)| **label != ISOLATED));
            self.bytes.resize(begin + used.clone().count(), 0);
            used.for_each(|(original, &label)| self.bytes[begin + usize::from(label)] = original as u8);
        }
    }
}
