//! A certificate's reply in one position.

use super::{history::History, proof::Proof, words};
use crate::json::Version;
use crate::{Context, Error, ErrorKind, PositionSpec, Subject};
use ramsey_play::words::capitalized;
use ramsey_reading::{Aim, Cases, Extent};
use ramsey_run::Budget;
use serde::Serialize;
use serde_json::json;
use std::fmt;

/// What [`reply`] is asked.
#[derive(Clone)]
#[non_exhaustive]
pub struct ReplyRequest<'a> {
    /// Whose strategies to follow.
    pub proof: &'a Proof,
    /// Given from the empty board. The default is the certificate's start.
    pub position: PositionSpec,
}

impl ReplyRequest<'_> {
    /// With the defaults.
    pub fn new(proof: &Proof) -> ReplyRequest<'_> {
        ReplyRequest { proof, position: PositionSpec::default() }
    }
}

/// What [`reply`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Replied {
    version: Version,
    /// What was looked up.
    #[serde(flatten)]
    pub subject: Subject,
    certified: bool,
    /// What the strategy brings about from here, such as `blue wins`.
    pub strategy: String,
    /// The rule of the certificate format that gives the replies here.
    pub rule: &'static str,
    /// Whether the game is over.
    pub finished: bool,
    /// The strategy's move: one edge or `stop`. `None` if its opponent is to move, or the game is over.
    #[serde(rename = "move")]
    pub reply: Option<String>,
    /// With the opponent to move, the answer to each move.
    #[serde(flatten)]
    answers: serde_json::Value,
    #[serde(skip)]
    answer_lines: Vec<String>,
}

/// The move of a certificate's strategy in a position that it reaches. Of several strategies, it follows the best one
/// for the mover. It runs on the caller's thread, so it suits a loop.
///
/// ```
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../proofs/sim-k6.cert.zst");
/// let context = ramsey::Context::default();
/// let proof = context.open_certificate(path)?;
/// let mut request = ramsey::ReplyRequest::new(&proof);
/// request.position.moves = Some("AB".into());
/// let replied = ramsey::reply(&request, &context)?;
/// assert_eq!((replied.strategy.as_str(), replied.reply.is_some()), ("blue wins", true));
/// # Ok::<(), ramsey::Error>(())
/// ```
pub fn reply(ReplyRequest { proof, position }: &ReplyRequest, context: &Context) -> Result<Replied, Error> {
    let history = History::read(&Subject::new(proof.game(), proof.start()), position, context);
    history
        .and_then(|history| reply_after(proof, &history, &context.time_budget()))
        .map_err(|error| error.in_game(proof.game()))
}

/// The same in one call, which reads the position before it checks the certificate.
#[cfg(feature = "cli")]
pub fn reply_in_file(path: &std::path::Path, position: &PositionSpec, context: &Context) -> Result<Replied, Error> {
    context.run(|run| {
        let unchecked = super::proof::Unchecked::read(path, context, run)?;
        let game = unchecked.subject.game.clone();
        let history = History::read(&unchecked.subject, position, context).map_err(|error| error.in_game(&game))?;
        reply_after(&unchecked.check(run)?, &history, run.budget).map_err(|error| error.in_game(&game))
    })
}

/// The same for each line of a file, as [`probe_lines`](crate::probe_lines) reads one.
#[cfg(feature = "cli")]
pub fn reply_to_lines(
    proof: &Proof,
    positions: &std::path::Path,
    context: &Context,
    answered: impl FnMut(Vec<(usize, Result<Replied, Error>)>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let certified = Subject::new(proof.game(), proof.start());
    let answer = |text: &str, budget: &Budget| {
        reply_after(proof, &History::read(&certified, &crate::probe::line_spec(proof.game(), text)?, context)?, budget)
    };
    crate::probe::answer_lines(positions, context, answer, answered)
}

fn reply_after(proof: &Proof, history: &History, budget: &Budget) -> Result<Replied, Error> {
    let (game, position) = (proof.game(), history.position(proof));
    let is_movers = |aim: Aim| aim.is_prover(position.mover());
    let has_own = proof.strategies.strategies().any(|strategy| is_movers(strategy.aim()));
    let play = match history.plays(proof, (&|aim| is_movers(aim) || !has_own, true), budget) {
        Err(error) if error.kind() == ErrorKind::Input && has_own => {
            history.plays(proof, (&|aim| !is_movers(aim), true), budget).map_err(|_| error)
        }
        plays => plays,
    }?
    .swap_remove(0);
    let case = Cases::new(play.clone(), Extent { depth: 1, summarizes: false }).next().filter(|_| !play.prover_moves());
    let lines = case.iter().flat_map(|case| {
        case.answers
            .iter()
            .map(|answer| words::answer(game, answer) + &words::likewise(game, answer))
            .chain(words::ending(game, case))
    });
    Ok(Replied {
        version: Version,
        subject: Subject::new(game, &position),
        certified: true,
        strategy: words::aim(game, play.aim()),
        rule: play.rule(),
        finished: play.is_over(),
        reply: play.reply().map(|step| game.move_text(step)),
        answer_lines: lines.collect(),
        answers: case.map_or(json!({"answers": [], "ending_moves": []}), |case| words::case_fields(game, &case, false)),
    })
}

impl fmt::Display for Replied {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(text) = self.subject.final_text() {
            return f.write_str(&text);
        }
        let rule = if self.rule == "core" { String::new() } else { format!(", by the rule {}", self.rule) };
        writeln!(f, "{}.\n{}{rule}.", self.subject, capitalized(&self.strategy))?;
        match &self.reply {
            Some(reply) => write!(f, "The certificate plays {reply}."),
            None => write!(f, "The certificate answers each move:\n  {}", self.answer_lines.join("\n  ")),
        }
    }
}
