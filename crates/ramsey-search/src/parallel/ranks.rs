//! A proof by several ranks. The leader keeps the frontier, and hands a subproblem to each rank as it comes free.
//!
//! Each rank searches on another thread, while the thread that may talk to the others meets them every few
//! milliseconds to give its news and take its orders.

use super::alone::prove_alone;
use super::findings::Findings;
use super::frontier::Frontier;
use super::joining::Joining;
use super::rank_search::RankSearch;
use super::subproblem::Subproblem;
use ramsey_rules::{Game, Outcome, Position};
use ramsey_run::threads::{STACK_BYTES, no_room};
use ramsey_run::{Budget, Checkpoint, Limit, Run, RunError, Silent};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

/// Longer costs less in messages, and leaves a rank idle for longer.
const TIME_BETWEEN_MEETINGS: Duration = Duration::from_millis(5);
/// Far fewer than in one process, since the other ranks wait until the start is split.
const SHARED_SUBPROBLEM_NODES: u64 = 1 << 12;

/// The share of the leader's memory for a second table, with which it splits positions while its own search runs.
const PLANNER_SHARE: u64 = 8;

/// A rank's news is its first byte, and an answer is followed by its subproblem's number.
mod news {
    pub const ESCAPES: u8 = 0;
    pub const FORCED: u8 = 1;
    pub const TOO_LARGE: u8 = 2;
    pub const BUSY: u8 = 3;
    pub const IDLE: u8 = 4;
    pub const OUT_OF_TIME: u8 = 5;
    pub const INTERRUPTED: u8 = 6;
}

/// An order is one of these, or a subproblem.
const CARRY_ON: &[u8] = &[];
const END: &[u8] = &[0];

/// Fails if the budget is too small for [`prove`] to start.
pub fn check_budget(run: Run) -> Result<(), RunError> {
    let shares = if run.ranks.count() == 1 { 1 } else { PLANNER_SHARE };
    run.budget.check_memory("the search", shares * RankSearch::least_memory())?;
    Ok(run.budget.poll()?)
}

/// Searches from a position where the game goes on, and has the leader write the certificate to `certificate`,
/// unchecked. A limit comes as [`Findings::stop`].
///
/// After an error the other ranks may wait forever, so the job must be aborted.
pub fn prove(
    game: &Game,
    start: &Position,
    certificate: Option<&Path>,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<Findings, RunError> {
    if run.ranks.count() == 1 {
        return prove_alone(game, start, certificate, checkpoint, run);
    }
    let is_leader = run.ranks.rank() == 0;
    let planning =
        Budget { memory: if is_leader { run.budget.memory / PLANNER_SHARE } else { 0 }, ..run.budget.clone() };
    let searching = Budget { memory: run.budget.memory - planning.memory, ..run.budget.clone() };
    let mut searcher =
        RankSearch::new(game, start, certificate.is_some(), checkpoint, Run { budget: &searching, ..run })?;
    let new_leader = || -> Result<Leader, RunError> {
        let planner =
            RankSearch::new(game, start, false, checkpoint, Run { budget: &planning, progress: &Silent, ..run })?;
        Ok(Leader { frontier: Frontier::new(game, start, SHARED_SUBPROBLEM_NODES), planner, stop: None })
    };
    let mut leader = is_leader.then(new_leader).transpose()?;

    run.progress.begin("Searching (the first rank's nodes)", None);
    search(&mut searcher, leader.as_mut(), run)?;
    let outcome = leader.as_ref().and_then(|leader| leader.frontier.outcome());
    let verdict = outcome.map(|outcome| game.players().iter().map(|&player| outcome.forces(player).into()).collect());
    let verdict = run.ranks.share(verdict.unwrap_or_default()).swap_remove(0);
    let outcome =
        (!verdict.is_empty()).then(|| Outcome::from_forced(verdict.len(), |player| verdict[player.index()] == 1));
    match outcome {
        None => searcher.save_last()?,
        Some(_) if certificate.is_some() => searcher.save_if_long()?,
        Some(_) => {}
    }
    // No rank may end the job before all have saved.
    let counts = run.ranks.share(searcher.nodes().to_le_bytes().into());
    let nodes = counts.iter().map(|count| u64::from_le_bytes(*count.first_chunk().expect("a count has 8 bytes"))).sum();

    let mut stop = leader.as_mut().and_then(|leader| leader.stop.take()).filter(|_| outcome.is_none());
    if let (Some(outcome), Some(path)) = (outcome, certificate) {
        let joining = Joining { game, start, outcome, checkpoint, run };
        match joining.write(&searcher, leader.as_ref().map(|leader| &leader.frontier), path) {
            Err(error) if is_leader => stop = Some(error),
            written => written?,
        }
    }
    // Only the leader knows what is settled of an unfinished search, and why it ended.
    let frontier = leader.map_or_else(|| Frontier::new(game, start, 0), |leader| leader.frontier);
    let stop = stop.or(outcome.is_none().then(|| run.budget.poll().err().unwrap_or(Limit::Cancelled).into()));
    Ok(Findings { outcome, nodes, ..Findings::new(start, &frontier, &searcher, stop) })
}

struct Leader<'a> {
    frontier: Frontier,
    planner: RankSearch<'a>,
    stop: Option<RunError>,
}

impl Leader<'_> {
    /// An order for each rank.
    fn orders(&mut self, all_news: &[Vec<u8>]) -> Vec<Vec<u8>> {
        for (rank, message) in all_news.iter().enumerate() {
            match (message[0], message.last_chunk()) {
                (news::OUT_OF_TIME, _) => self.stop = Some(Limit::Time.into()),
                (news::INTERRUPTED, _) => self.stop = Some(Limit::Cancelled.into()),
                (answer, Some(id)) => {
                    let is_forced = (answer != news::TOO_LARGE).then_some(answer == news::FORCED);
                    self.frontier.report(u64::from_le_bytes(*id) as usize, is_forced, rank, &self.planner);
                }
                _ => {}
            }
        }
        let is_over = self.stop.is_some() || self.frontier.outcome().is_some();
        let order = |message: &Vec<u8>| match message[0] {
            _ if is_over => END.into(),
            news::BUSY => CARRY_ON.into(),
            _ => self.frontier.take().map_or(CARRY_ON.into(), |subproblem| subproblem.to_bytes()),
        };
        all_news.iter().map(order).collect()
    }
}

struct CancelOnDrop<'a>(&'a Budget);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel.cancel();
    }
}

/// Works on subproblems until the leader says to end.
fn search(searcher: &mut RankSearch, mut leader: Option<&mut Leader>, run: Run) -> Result<(), RunError> {
    // A signal reaches the worker by way of the leader's order to end.
    let until_the_end = &Budget { cancel: Default::default(), ..run.budget.clone() };
    std::thread::scope(|scope| {
        let ((hand_over, tasks), (hand_back, answers)) = (mpsc::channel::<Subproblem>(), mpsc::channel());
        let work = move || {
            for task in tasks {
                // Nobody listens any more once the search has ended.
                let _ = hand_back.send(searcher.solve(&task, until_the_end).map(|answer| (task.id, answer)));
            }
        };
        let worker = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .map_err(|_| no_room(1, run.budget))?;
        // However this ends, a subproblem that is still out no longer matters.
        let ending = CancelOnDrop(until_the_end);
        let (count, mut is_busy) = (run.ranks.count(), false);
        let ended = loop {
            let answer = match answers.recv_timeout(TIME_BETWEEN_MEETINGS) {
                Ok(answer) => answer.map(Some),
                Err(mpsc::RecvTimeoutError::Timeout) => run.budget.poll().map(|()| None).map_err(RunError::from),
                Err(mpsc::RecvTimeoutError::Disconnected) => break Ok(()),
            };
            let mut outgoing = vec![Vec::new(); count];
            outgoing[0] = match answer {
                Ok(None) => vec![if is_busy { news::BUSY } else { news::IDLE }],
                Ok(Some((id, answer))) => {
                    is_busy = false;
                    let code = answer
                        .map_or(news::TOO_LARGE, |is_forced| if is_forced { news::FORCED } else { news::ESCAPES });
                    [&[code][..], &(id as u64).to_le_bytes()].concat()
                }
                Err(RunError::Limit(Limit::Time)) => vec![news::OUT_OF_TIME],
                Err(RunError::Limit(Limit::Cancelled)) => vec![news::INTERRUPTED],
                Err(error) => break Err(error),
            };
            let all_news = run.ranks.exchange(outgoing);
            let orders = leader.as_mut().map_or_else(|| vec![Vec::new(); count], |leader| leader.orders(&all_news));
            match &run.ranks.exchange(orders)[0][..] {
                CARRY_ON => {}
                END => break Ok(()),
                task => {
                    is_busy = hand_over.send(Subproblem::from_bytes(task)).is_ok();
                    leader.iter().for_each(|leader| {
                        run.progress.detail(&format!("Moves settled, by depth: {}", leader.frontier.standing()))
                    });
                }
            }
        };
        drop((ending, hand_over));
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        ended
    })
}
