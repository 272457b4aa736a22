//! The strategies of real certificates, held to the rules.

mod cases;
mod replies;
mod routes;

use ramsey_reading::{Aim, Play, Proof, Recorder};
use ramsey_rules::{Game, Graph, Move, Position, Rules};
use ramsey_run::threads::in_pool;
use ramsey_run::{Budget, Checkpoint, Run};
use ramsey_search::Task;
use ramsey_testkit::Random;
use rand::seq::IndexedRandom;
use std::path::Path;

/// A preset or a score, the vertices, the target, the goal and the turns.
fn game(words: &str) -> Game {
    let [preset, vertices, target, goal, turns] = words.split(' ').collect::<Vec<_>>()[..] else { panic!("{words}") };
    let mut rules = Rules::preset(preset).unwrap();
    rules.board = Graph::complete(vertices.parse().unwrap()).unwrap();
    (rules.targets, rules.turns) = (Rules::read_targets(target).unwrap(), Rules::read_turns(turns).unwrap());
    rules.goal = goal.parse().unwrap();
    Game::new(rules).unwrap()
}

fn open(game: &Game, start: &Position, path: &Path) -> Proof {
    let (stored, recorder) = (std::fs::read(path).unwrap(), Recorder::new(game.vertices()));
    ramsey_check::check_any(stored.as_slice(), &recorder.listen(ramsey_check::Options::default().threads(2))).unwrap();
    Proof::new(game.clone(), *start, zstd::decode_all(stored.as_slice()).unwrap(), &recorder)
}

/// By search. The bits of `variant` ask for each move, for lengths and for short sections.
fn proved(game: &Game, start: &Position, variant: usize) -> Proof {
    let (out, budget) = (tempfile::tempdir().unwrap(), &Budget::with_memory(64 << 20));
    let path = out.path().join("certificate");
    let task = Task {
        certificate: Some(&path),
        each_move: variant & 1 != 0,
        length: variant & 2 != 0 && game.players().len() == 2 && game.score().is_none(),
        most_section_bytes: if variant & 4 != 0 { 200 } else { usize::MAX },
        ..Task::new(game, start)
    };
    let findings = in_pool(1, budget, || ramsey_search::prove(task, Run::alone(budget))).unwrap().unwrap();
    assert!(findings.stop.is_none(), "{game}: {:?}", findings.stop);
    open(game, start, &path)
}

/// From a table, with lemmas in place of the further rules.
fn tabulated(game: &Game, start: &Position) -> Proof {
    let (out, budget) = (tempfile::tempdir().unwrap(), &Budget::with_memory(1 << 30));
    let (path, run) = (out.path().join("certificate"), Run::alone(budget));
    let write = || {
        let checkpoint = Checkpoint::for_game(out.path(), "solve", game, start, run.ranks)?;
        let estimate = ramsey_retrograde::estimate(game, start, None, budget)?;
        let table = ramsey_table::Table::open(ramsey_retrograde::solve(game, start, &estimate, &checkpoint, run)?)?;
        ramsey_retrograde::write_certificate(&table, &path, &checkpoint, run)
    };
    in_pool(1, budget, write).unwrap().unwrap();
    open(game, start, &path)
}

/// Whether the game is over, and as the aim says.
fn is_met(game: &Game, aim: Aim, position: &Position) -> bool {
    let Some(end) = game.end(position) else { return false };
    let has_lost = match aim.threshold {
        Some(threshold) => i32::from(game.final_score(position.coloring()).unwrap()) <= threshold,
        None => end.loser == Some(aim.player) && aim.horizon.is_none_or(|horizon| position.layer() <= horizon),
    };
    has_lost == aim.loses
}

/// A whole game against an opponent who plays at random, but ends the game only if there is no other move. The provers
/// take any move that the strategy allows.
fn random_game<'a>(game: &Game, mut play: Play<'a>, random: &mut Random) -> (Vec<Move>, Vec<Play<'a>>) {
    let (mut moves, mut plays) = (Vec::new(), vec![play.clone()]);
    while !play.is_over() {
        let all = game.moves(play.position());
        let safe = Vec::from_iter(all.iter().filter(|&&step| game.end(&game.after(play.position(), step)).is_none()));
        let allowed = Vec::from_iter(all.iter().filter(|&&step| play.allows(step)));
        assert!(play.reply().is_none_or(|reply| allowed.contains(&&reply)), "{game}: after {moves:?}");
        let step = **(if play.prover_moves() || safe.is_empty() { allowed } else { safe }).choose(random).unwrap();
        play = play.after(step);
        moves.push(step);
        plays.push(play.clone());
    }
    (moves, plays)
}
