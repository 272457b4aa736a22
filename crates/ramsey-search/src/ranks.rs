//! A proof by several ranks. The leader keeps the frontier, and hands a subproblem to each rank as it comes free.
//!
//! Each rank searches on another thread, while the thread that may talk to the others meets them every few
//! milliseconds to give its news and take its orders. At the end each rank writes the lemmas of what it settled to the
//! shared folder, and the leader joins them.

use super::conclusion::further_rules;
use super::frontier::{Frontier, Subproblem};
use super::prove::{Findings, prove_alone};
use super::searcher::Searcher;
use ramsey_certificate::{CertificateFile, Part, header};
use ramsey_rules::{Game, Outcome, Position};
use ramsey_run::threads::STACK_BYTES;
use ramsey_run::{Budget, Checkpoint, Limit, Run, RunError, Silent};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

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
    run.budget.check_memory("the search", shares * Searcher::least_memory())?;
    Ok(run.budget.poll()?)
}

/// [`prove`] for any number of ranks. After an error the other ranks may wait forever, so the job must be aborted.
pub fn prove(
    game: &Game,
    start: &Position,
    certificate: Option<&Path>,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<Findings, RunError> {
    if run.ranks.count() == 1 {
        let began = Instant::now();
        return prove_alone(game, start, certificate, checkpoint, run)
            .map(|found| Findings { searching: began.elapsed(), ..found });
    }
    let is_leader = run.ranks.rank() == 0;
    let planning =
        Budget { memory: if is_leader { run.budget.memory / PLANNER_SHARE } else { 0 }, ..run.budget.clone() };
    let searching = Budget { memory: run.budget.memory - planning.memory, ..run.budget.clone() };
    let mut searcher =
        Searcher::new(game, start, certificate.is_some(), checkpoint, Run { budget: &searching, ..run })?;
    let new_leader = || -> Result<Leader, RunError> {
        let planner =
            Searcher::new(game, start, false, checkpoint, Run { budget: &planning, progress: &Silent, ..run })?;
        Ok(Leader { frontier: Frontier::new(game, start, SHARED_SUBPROBLEM_NODES), planner, stop: None })
    };
    let mut leader = is_leader.then(new_leader).transpose()?;

    run.progress.begin("Searching (the first rank's nodes)", None);
    let searching = search(&mut searcher, leader.as_mut(), run)?;
    let outcome = leader.as_ref().and_then(|leader| leader.frontier.outcome());
    let verdict = outcome.map(|outcome| game.players().iter().map(|&player| outcome.forces(player).into()).collect());
    let verdict = run.ranks.share(verdict.unwrap_or_default()).swap_remove(0);
    let outcome =
        (!verdict.is_empty()).then(|| Outcome::from_forced(verdict.len(), |player| verdict[player.index()] == 1));
    if outcome.is_none() || certificate.is_some() && searcher.is_long() {
        searcher.save()?;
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
    Ok(Findings { outcome, nodes, searching, ..Findings::new(start, &frontier, &searcher, stop) })
}

struct Leader<'a> {
    frontier: Frontier,
    planner: Searcher<'a>,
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

/// Works on subproblems until the leader says to end, and returns the time spent on them.
fn search(searcher: &mut Searcher, mut leader: Option<&mut Leader>, run: Run) -> Result<Duration, RunError> {
    // A signal reaches the worker by way of the leader's order to end.
    let until_the_end = &Budget { cancel: Default::default(), ..run.budget.clone() };
    std::thread::scope(|scope| {
        let ((hand_over, tasks), (hand_back, answers)) = (mpsc::channel::<Subproblem>(), mpsc::channel());
        let work = move || {
            let timed = |task: Subproblem| {
                let began = Instant::now();
                // Nobody listens any more once the search has ended.
                let _ = hand_back.send(searcher.solve_within(&task, until_the_end).map(|answer| (task.id, answer)));
                began.elapsed()
            };
            tasks.into_iter().map(timed).sum::<Duration>()
        };
        let worker =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread can start");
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
        // A subproblem that is still out no longer matters.
        until_the_end.cancel.cancel();
        drop(hand_over);
        let searching = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        ended.map(|()| searching)
    })
}

struct Joining<'a> {
    game: &'a Game,
    start: &'a Position,
    outcome: Outcome,
    checkpoint: &'a Checkpoint,
    run: Run<'a>,
}

impl Joining<'_> {
    /// `frontier` is the leader's.
    fn write(&self, searcher: &Searcher, frontier: Option<&Frontier>, path: &Path) -> Result<(), RunError> {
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
