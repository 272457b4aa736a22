//! An exhaustive solver and proof tool for Sim and other graph Ramsey games.
//!
//! Each call takes a request and a [`Context`], and gives an answer or an [`Error`]. An answer prints as the `ramsey`
//! program's text, and serializes to its JSON. Without the default feature `cli`, only the library is built.
//!
//! [`solve()`] values every position, and writes a table and a certificate. [`prove()`] finds only the winner, by
//! search, and so reaches larger games. Either keeps its certificate only once the independent checker accepts it.
//!
//! ```
//! use ramsey::{Context, Game, Outcome, ProbeRequest, ProveRequest, SolveRequest, VerifyRequest, Winner};
//!
//! # let folder = tempfile::tempdir()?;
//! # let out = folder.path();
//! let context = Context::default();
//! let solved = ramsey::solve(&SolveRequest::new(Game::sim(6)?, out), &context)?;
//! assert_eq!((solved.value.length, solved.classes), (Some(15), Some(2250)));
//!
//! let proved = ramsey::prove(&ProveRequest::new(Game::sim(7)?, out), &context)?;
//! assert_eq!(proved.value.outcome, Outcome::Winner(Winner::Second));
//! assert_eq!(serde_json::to_value(&proved)?["winner"], "second");
//!
//! // Anyone can check a file again, and look up positions in a table.
//! let verified = ramsey::verify(&VerifyRequest::new(proved.certificate.unwrap().path.unwrap()), &context)?;
//! assert!(verified.certified);
//! let table = context.open_table(solved.table.unwrap())?;
//! assert_eq!(ramsey::probe(&ProbeRequest::new(&table), &context)?.moves.len(), 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`GameSpec`] and a [`PositionSpec`] name any game and position as the program's flags do.
//!
//! ```
//! use ramsey::{Context, GameSpec, PositionSpec, Subject};
//!
//! let context = Context::default();
//! let mut game = GameSpec::default();
//! (game.board, game.target) = (Some("K3x4".into()), Some("C4".into()));
//! let mut position = PositionSpec::default();
//! position.moves = Some("AD BE".into());
//! let subject = Subject::read(&game, &position, &context)?;
//! assert_eq!(subject.position.layer(), 2);
//! # Ok::<(), ramsey::Error>(())
//! ```
//!
//! [`value()`] finds the Conway value of an expression, a Domineering shape or a position.
//!
//! ```
//! let valued = ramsey::value(&ramsey::ValueRequest::new("{2|0} + *"), &ramsey::Context::default())?;
//! assert_eq!((valued.value.as_str(), valued.birthday), ("{2*|*}", 4));
//! # Ok::<(), ramsey::Error>(())
//! ```
//!
//! [`reply()`] follows the strategy in a certificate, and gives its move in a position.
//!
//! [`online()`] finds an online Ramsey number: the rounds in which Builder forces Painter to color a target.
//!
//! For games that are too large to solve, the [`experiment`]s estimate sizes, play bots against each other, solve
//! endgames, and sweep grids of smaller games.
//!
//! The context holds the limits. A call that meets one, or is cancelled from another thread, returns within about a
//! second. It leaves a checkpoint, from which the same request goes on.
//!
//! ```
//! use ramsey::{Cancel, Cause, Context, Game, Limit, ProveRequest};
//!
//! # let folder = tempfile::tempdir()?;
//! # let out = folder.path();
//! let cancel = Cancel::default();
//! let context = Context::default().threads(2).memory(1 << 30).cancel_by(cancel.clone());
//! std::thread::spawn(move || cancel.cancel());
//! let error = ramsey::prove(&ProveRequest::new(Game::sim(10)?, out), &context).unwrap_err();
//! assert!(matches!(error.cause(), Cause::Limit(Limit::Cancelled)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
mod bench;
mod boards;
mod certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod columns;
mod context;
pub mod conway;
#[cfg(feature = "cli")]
mod draw;
mod error;
pub mod experiment;
#[cfg(feature = "cli")]
mod export;
mod files;
mod forecast;
mod input;
mod json;
mod lines;
mod online;
#[cfg(feature = "cli")]
mod play;
mod probe;
mod prove;
mod reading;
mod scratch;
mod settled;
mod solve;
#[cfg(feature = "cli")]
mod strategy;
mod subject;
mod units;
mod valued_move;
mod verify;
mod words;

pub use boards::{BoardLine, BoardsRequest, for_each_board};
pub use certificate::Certificate;
pub use context::Context;
pub use conway::{ValueOf, ValueRequest, Valued, value, value_lines};
pub use error::{Cause, Error, ErrorKind, Partial};
pub use forecast::Forecast;
pub use input::{GameSpec, Input, PositionSpec, Warning};
pub use online::{Online, OnlineRequest, online};
/// For the fuzz targets.
#[doc(hidden)]
pub use probe::read_line;
pub use probe::{ProbeLinesRequest, ProbeRequest, Probed, ProbedLine, probe, probe_lines};
pub use prove::{ProveRequest, Proved, prove};
pub use ramsey_cgt as cgt;
#[doc(inline)]
pub use ramsey_retrograde::Engine;
pub use ramsey_rules::{self as rules, Game, Move, OnlineGame, Outcome, Player, Position, Value, Winner};
#[doc(inline)]
pub use ramsey_run::{Cancel, CheckpointFault, Limit, Progress};
pub use ramsey_table::Table;
pub use reading::{Proof, Replied, ReplyRequest, reply};
pub use settled::Settled;
pub use solve::{Estimated, SolveRequest, Solved, estimate, solve};
pub use subject::Subject;
pub use valued_move::ValuedMove;
pub use verify::{Contents, Verified, VerifyRequest, verify};
