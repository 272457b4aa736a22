//! A program that depends on `ramsey` without its default features.

use ramsey::{Cancel, Cause, Context, Game, Limit, Outcome, ProveRequest, SolveRequest, VerifyRequest, Winner};
use std::time::{Duration, Instant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (context, second) = (Context::default(), Outcome::Winner(Winner::Second));
    let solved = ramsey::solve(&SolveRequest::new(Game::sim(7)?, "out"), &context)?;
    let proved = ramsey::prove(&ProveRequest::new(Game::sim(8)?, "out"), &context)?;
    println!("{solved}\n{proved}");
    assert_eq!((solved.value.outcome, solved.value.length, proved.value.outcome), (second, Some(19), second));

    let [of_table, of_search] = [solved.certificate, proved.certificate].map(|made| made.and_then(|made| made.path).expect("it is asked"));
    for (file, vertices) in [(solved.table.expect("it is asked"), 7), (of_table, 7), (of_search, 8)] {
        let mut request = VerifyRequest::new(file);
        (request.game, request.deep) = (Some(Game::sim(vertices)?), true);
        assert_eq!(ramsey::verify(&request, &context)?.outcome, second);
    }

    let (cancel, request) = (Cancel::default(), ProveRequest::new(Game::sim(10)?, "out"));
    let context = context.threads(1).cancel_by(cancel.clone());
    let search = std::thread::spawn(move || ramsey::prove(&request, &context));
    std::thread::sleep(Duration::from_secs(1));
    let cancelled = Instant::now();
    cancel.cancel();
    let error = search.join().expect("a call does not panic").expect_err("K10 takes longer than that");
    println!("{:?} after it was cancelled: {error}", cancelled.elapsed());
    assert!(matches!(error.cause(), Cause::Limit(Limit::Cancelled)) && error.checkpoint().is_some());
    assert!(matches!(error.partial(), Some(ramsey::Partial::Searched(settled)) if settled.nodes > 0));
    assert!(cancelled.elapsed() < Duration::from_secs(2));
    Ok(())
}
