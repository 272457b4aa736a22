//! The library's calls on several ranks, which are threads here.

use ramsey::{Cause, Context, Engine, Error, Game, Outcome, ProveRequest, SolveRequest, VerifyRequest, Winner};
use ramsey_run::Ranks;
use ramsey_testkit::{ThreadRank, on_ranks};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

type Call = fn(&std::path::Path, &Context) -> Result<(), Error>;

/// What each rank's call gives.
fn job<R: Ranks + Send + 'static, T: Send>(
    count: usize,
    wrap: impl Fn(ThreadRank) -> R + Sync,
    call: impl Fn(&Context) -> Result<T, Error> + Sync,
) -> Vec<Result<T, Error>> {
    // The limit turns a hang into a failure.
    let context = || Context::default().threads(2).memory(256 << 20).time_limit(Duration::from_secs(100));
    on_ranks(count, |rank| call(&context().ranks(Arc::new(wrap(rank))))).into_iter().map(Result::unwrap).collect()
}

#[test]
fn ranks_solve_to_the_bytes_of_one_process() {
    for engine in [Engine::Blocks, Engine::General] {
        let [alone, shared] = [1, 3].map(|count| {
            let out = tempfile::tempdir().unwrap();
            let mut request = SolveRequest::new(Game::sim(6).unwrap(), out.path());
            request.engine = Some(engine);
            let solved: Vec<_> = job(count, |rank| rank, |context| ramsey::solve(&request, context));
            assert!(solved.iter().all(|solved| solved.as_ref().unwrap().classes == Some(2250)));
            let leader = solved[0].as_ref().unwrap();
            (std::fs::read(leader.table.as_ref().unwrap()).unwrap(), leader.certificate.clone().unwrap().digest)
        });
        assert!(alone == shared, "{engine}");
    }
}

#[test]
fn ranks_prove_one_certificate() {
    for (vertices, winner) in [(5, Winner::Draw), (7, Winner::Second)] {
        let out = tempfile::tempdir().unwrap();
        let request = ProveRequest::new(Game::sim(vertices).unwrap(), out.path());
        let proved = job(3, |rank| rank, |context| ramsey::prove(&request, context));
        let proved: Vec<_> = proved.into_iter().map(Result::unwrap).collect();
        assert!(proved.iter().all(|proved| proved.value.outcome == Outcome::Winner(winner)));
        let request = VerifyRequest::new(proved[0].certificate.clone().unwrap().path.unwrap());
        assert_eq!(ramsey::verify(&request, &Context::default()).unwrap().outcome, Outcome::Winner(winner));
        assert_eq!(out.path().read_dir().unwrap().count(), 1);
    }
}

/// A rank that panics in place of an exchange or a broadcast, after this many.
struct Doomed(ThreadRank, AtomicUsize);

impl Ranks for Doomed {
    fn rank(&self) -> usize {
        self.0.rank()
    }

    fn count(&self) -> usize {
        self.0.count()
    }

    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        assert!(self.1.fetch_sub(1, Ordering::Relaxed) > 0, "doomed");
        self.0.exchange(outgoing)
    }

    fn broadcast(&self, message: Vec<u8>) -> usize {
        assert!(self.1.fetch_sub(1, Ordering::Relaxed) > 0, "doomed");
        self.0.broadcast(message)
    }

    fn receive(&self) -> Vec<(usize, Vec<u8>)> {
        self.0.receive()
    }
}

#[test]
fn a_rank_that_panics_is_a_fault_and_ends_the_job() {
    // K12 would be searched until the limit by any thread that went on.
    let calls: [Call; 2] = [
        |out, context| ramsey::solve(&SolveRequest::new(Game::sim(6)?, out), context).map(drop),
        |out, context| ramsey::prove(&ProveRequest::new(Game::sim(12)?, out), context).map(drop),
    ];
    for call in calls {
        for (doomed, exchanges) in [(0, 3), (1, 6), (0, 12), (1, 12)] {
            let (out, began) = (tempfile::tempdir().unwrap(), std::time::Instant::now());
            let wrap = |rank: ThreadRank| {
                let left = if rank.rank() == doomed { exchanges } else { usize::MAX };
                Doomed(rank, left.into())
            };
            for (rank, result) in job(2, wrap, |context| call(out.path(), context)).into_iter().enumerate() {
                let error = result.unwrap_err();
                assert!(matches!(error.cause(), Cause::Fault(text) if rank != doomed || text == "doomed"), "{error}");
            }
            assert!(began.elapsed() < Duration::from_secs(100), "the job ended only at its limit");
        }
    }
}
