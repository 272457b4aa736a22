//! One player's part: layers of lemmas, each for one round fewer than the one before.
//!
//! A proof cites only the next layer, and the part ends only when every lemma has had its proof. So the proofs of a
//! batch are independent, and are checked side by side.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::game::Game;
use super::position::Position;
use super::rules::{Layer, Player, Rules};
use crate::error::{Error, Result, require};
use crate::{Options, stream::Stream};

const MOST_BATCH_PROOFS: u64 = 1 << 12;
const MOST_PROOF_BYTES: u64 = 1 << 15;
/// Fewer are checked before another thread would have started.
const PROOFS_FOR_A_THREAD: usize = 32;
/// What all threads may keep of reaches, unless memory is short. More works out fewer of them twice.
const REACH_BYTES: u64 = 1 << 30;
const NO_THREAD: Error = Error::Memory { needed: 2 << 20, limit: None };

/// Checks that the player succeeds from the start with this many rounds, and returns the number of lemmas.
pub fn check(game: &Game, mut player: Player, rounds: usize, stream: &mut Stream, options: &Options) -> Result<u64> {
    let (threads, board) = (options.thread_count(), game.board.as_ref());
    let reach_bytes = options.memory_limit.map_or(REACH_BYTES, |limit| REACH_BYTES.min(limit / 2));
    let rules = |_| Rules::new(game, reach_bytes as usize / threads, options.cancellation());
    let mut rules: Vec<Rules> = (0..threads).map(rules).collect();
    // The first layer is just the start.
    let (mut layer, mut lemmas) = (None::<Layer>, 0);
    for rounds in (0..=rounds).rev() {
        let (count, mut next, mut proved) = (layer.as_ref().map_or(1, |layer| layer.ends.len()), Layer::default(), 0);
        while proved < count {
            for _ in 0..stream.number()? {
                Position::read(stream, game.targets.len(), board, &mut next.bytes)?;
                next.ends.push(next.bytes.len());
                let needed = reach_bytes + layer.iter().chain([&next]).map(bytes_of).sum::<u64>();
                if options.memory_limit.is_some_and(|limit| needed > limit) {
                    return Err(Error::Memory { needed, limit: options.memory_limit });
                }
            }
            let proofs = read_proofs(stream, count - proved)?;
            side_by_side(&mut rules, proofs.len(), |rules, index| {
                let lemma = layer.as_ref().and_then(|layer| layer.get(proved + index));
                let position = lemma.map_or_else(|| game.start.clone(), |lemma| Position::of(lemma, board));
                let mut proof = Stream::of(proofs[index].clone());
                rules.check((player, &position, rounds), &next, &mut proof)?;
                require!(proof.has_ended(), "more bytes follow the proof of {position}");
                Ok(())
            })?;
            proved += proofs.len();
        }
        require!(rounds > 0 || next.ends.is_empty(), "there are lemmas for fewer rounds than none");
        (lemmas, layer) = (lemmas + count as u64, Some(next));
        if let Player::Builder { opening } = &mut player {
            *opening = None;
        }
    }
    Ok(lemmas)
}

fn bytes_of(layer: &Layer) -> u64 {
    (layer.bytes.capacity() + size_of::<usize>() * layer.ends.capacity()) as u64
}

fn read_proofs(stream: &mut Stream, most: usize) -> Result<Vec<Vec<u8>>> {
    let count = stream.number()?;
    require!((1..=MOST_BATCH_PROOFS.min(most as u64)).contains(&count), "a batch is said to have {count} proofs");
    let read = |_| {
        let length = stream.number()?;
        require!(length <= MOST_PROOF_BYTES, "a proof is said to have {length} bytes");
        stream.many_bytes(length as usize)
    };
    (0..count).map(read).collect()
}

/// Calls `check` with each index below `count`. Of several faults it gives the first.
fn side_by_side(
    rules: &mut [Rules],
    count: usize,
    check: impl Fn(&mut Rules, usize) -> Result<()> + Sync,
) -> Result<()> {
    let taken = AtomicUsize::new(0);
    let work = |rules: &mut Rules| {
        let mut indices = std::iter::repeat_with(|| taken.fetch_add(1, Relaxed)).take_while(|&index| index < count);
        indices.find_map(|index| Some((index, check(rules, index).err()?)))
    };
    let (own, others) = rules.split_at_mut(1);
    std::thread::scope(|scope| {
        let others = others.iter_mut().take(count / PROOFS_FOR_A_THREAD);
        let spawn = |rules| std::thread::Builder::new().spawn_scoped(scope, || work(rules)).map_err(|_| NO_THREAD);
        let threads = others.map(spawn).collect::<Result<Vec<_>>>()?;
        let own = work(&mut own[0]);
        let joined = threads.into_iter().map(|its| its.join().unwrap_or_else(|its| std::panic::resume_unwind(its)));
        joined.chain([own]).flatten().min_by_key(|fault| fault.0).map_or(Ok(()), |fault| Err(fault.1))
    })
}
