//! A proof by several ranks. The leader keeps the frontier, and hands a subproblem to each rank as it comes free.
//!
//! Each rank searches on another thread, while the thread that may talk to the others meets them every few
//! milliseconds to give its news and take its orders.

use super::alone::prove_alone;
use super::findings::Findings;
use super::inquiry::Inquiry;
use super::joining::write_jointly;
use super::rank_search::RankSearch;
use super::subproblem::Subproblem;
use super::task::Task;
use ramsey_certificate::Claim;
use ramsey_rules::Outcome;
use ramsey_run::threads::{STACK_BYTES, no_room};
use ramsey_run::{Budget, Limit, Run, RunError, Silent};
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

/// Searches, and has the leader write the certificate. A limit comes as [`Findings::stop`].
///
/// After an error the other ranks may wait forever, so the job must be aborted.
pub fn prove(task: Task, run: Run) -> Result<Findings, RunError> {
    if run.ranks.count() == 1 {
        return prove_alone(task, run);
    }
    let is_leader = run.ranks.rank() == 0;
    let planning =
        Budget { memory: if is_leader { run.budget.memory / PLANNER_SHARE } else { 0 }, ..run.budget.clone() };
    let searching = Budget { memory: run.budget.memory - planning.memory, ..run.budget.clone() };
    let mut searcher = RankSearch::new(task, Run { budget: &searching, ..run })?;
    let new_leader = || -> Result<Leader, RunError> {
        let quiet = Run { budget: &planning, progress: &Silent, ..run };
        let planner = RankSearch::new(Task { certificate: None, ..task }, quiet)?;
        Ok(Leader { inquiry: Inquiry::new(task, SHARED_SUBPROBLEM_NODES), planner, stop: None })
    };
    let mut leader = is_leader.then(new_leader).transpose()?;

    run.progress.begin("Searching (the first rank's nodes)", None);
    search(&mut searcher, leader.as_mut(), run)?;
    let claim = leader.as_ref().and_then(|leader| leader.inquiry.claim());
    let verdict =
        |claim: &Claim| task.game.players().iter().map(|&player| claim.value.outcome.forces(player).into()).collect();
    let verdict = run.ranks.share(claim.as_ref().map(verdict).unwrap_or_default()).swap_remove(0);
    let is_done = !verdict.is_empty();
    let claim =
        claim.or(is_done.then(|| Outcome::from_forced(verdict.len(), |player| verdict[player.index()] == 1).into()));
    match task.certificate {
        _ if !is_done => searcher.save_last()?,
        Some(_) => searcher.save_if_long()?,
        None => {}
    }
    // No rank may end the job before all have saved.
    let counts = run.ranks.share(searcher.nodes().to_le_bytes().into());
    let nodes = counts.iter().map(|count| u64::from_le_bytes(*count.first_chunk().expect("a count has 8 bytes"))).sum();

    let mut stop = leader.as_mut().and_then(|leader| leader.stop.take()).filter(|_| !is_done);
    if let Some(path) = task.certificate.filter(|_| is_done) {
        match write_jointly(&searcher, leader.as_ref().map(|leader| &leader.inquiry), path, run) {
            Err(error) if is_leader => stop = Some(error),
            written => written?,
        }
    }
    // Only the leader knows what is settled, and why an unfinished search ended.
    let inquiry = leader.map_or_else(|| Inquiry::new(task, 0), |leader| leader.inquiry);
    let stop = stop.or((!is_done).then(|| run.budget.poll().err().unwrap_or(Limit::Cancelled).into()));
    Ok(Findings { claim, nodes, ..Findings::new(&inquiry, &searcher, stop) })
}

struct Leader<'a> {
    inquiry: Inquiry,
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
                    self.inquiry.frontier.report(u64::from_le_bytes(*id) as usize, is_forced, rank, &self.planner);
                }
                _ => {}
            }
        }
        let order = |message: &Vec<u8>| match message[0] {
            news::BUSY => CARRY_ON.into(),
            _ => self.inquiry.take(&self.planner).map_or(CARRY_ON.into(), |subproblem| subproblem.to_bytes()),
        };
        let orders: Vec<Vec<u8>> = all_news.iter().map(order).collect();
        if self.stop.is_some() || self.inquiry.claim().is_some() { vec![END.into(); orders.len()] } else { orders }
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
                    leader.iter().for_each(|leader| run.progress.detail(&leader.inquiry.frontier.standing()));
                }
            }
        };
        drop((ending, hand_over));
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        ended
    })
}
