//! One question for each board of a stream.

use crate::{Cause, Context, Error, Game, GameSpec, Limit};
use ramsey_rules::{Form, Graph};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};

/// The boards that may be answered ahead of a slow one. More keep the threads busier, and hold more answers.
const MOST_AHEAD: usize = 1024;

/// What [`for_each_board`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoardsRequest {
    /// A file with one graph a line, in graph6 or sparse6. `-` is standard input.
    pub boards: PathBuf,
    /// The rest of the game. It must name no board.
    pub game: GameSpec,
}

impl BoardsRequest {
    /// For Sim on each board.
    pub fn new(boards: impl Into<PathBuf>) -> BoardsRequest {
        BoardsRequest { boards: boards.into(), game: GameSpec::default() }
    }
}

/// The answer to one line.
#[derive(Debug)]
#[non_exhaustive]
pub struct BoardLine<T> {
    /// Its number, from 1.
    pub line: usize,
    /// Its graph in graph6, if it could be read.
    pub board: Option<String>,
    /// An error here is the line's own.
    pub answer: Result<T, Error>,
}

/// Has `ask` answer for each board, and gives `answered` each answer as soon as it has those before it.
///
/// Each thread works on a board of its own, so `ask` gets a context with one thread, a share of the memory, and the
/// whole of any time limit.
///
/// ```
/// use ramsey::{BoardsRequest, Context, ProveRequest};
///
/// # let folder = tempfile::tempdir()?;
/// # let (file, out) = (folder.path().join("boards.g6"), folder.path());
/// std::fs::write(&file, "D~{\nE~~w\n")?;
/// let ask = |game, context: &Context| ramsey::prove(&ProveRequest::new(game, out), context);
/// let mut winners = Vec::new();
/// ramsey::for_each_board(&BoardsRequest::new(file), &Context::default(), ask, |line| {
///     Ok(winners.push(serde_json::json!(line.answer?)["winner"].clone()))
/// })?;
/// assert_eq!(winners, ["draw", "second"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn for_each_board<T: Send>(
    BoardsRequest { boards, game }: &BoardsRequest,
    context: &Context,
    ask: impl Fn(Game, &Context) -> Result<T, Error> + Sync,
    mut answered: impl FnMut(BoardLine<T>) -> Result<(), Error>,
) -> Result<(), Error> {
    let refuse = |reason| Err(Error::in_field("boards", None)(Error::refused(reason)));
    if game.board.is_some() || game.vertices.is_some() {
        return refuse("each line gives the board and its vertices, so the game must not");
    }
    if context.ranks.count() > 1 {
        return refuse("ranks do not share a list of boards; give each job a part of it");
    }
    let (rules, own) = (game.game(context)?.rules().clone(), context.for_one_thread());
    let answer = |(line, text): (usize, String)| {
        let board = read_board(text.trim());
        let graph6 = board.as_ref().ok().map(Graph::to_graph6);
        let answer = board.and_then(|board| {
            let mut rules = rules.clone();
            rules.board = board;
            ask(Game::new(rules)?, &own)
        });
        BoardLine { line, board: graph6, answer }
    };
    let reader = context.clone().without_deadline();
    let lines = reader.read_lines(boards)?.filter(|line| !line.as_ref().is_ok_and(|(_, text)| text.trim().is_empty()));
    let (queue, in_order) = mpsc::sync_channel(MOST_AHEAD);
    let source = Mutex::new(Some((lines, queue)));
    // A line takes its place in the queue as it is read. Whoever finds either end closed closes both.
    let next = || {
        let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut lines, queue) = source.take()?;
        let (line, (give, take)) = (lines.next()?, mpsc::channel());
        queue.send(take).ok()?;
        *source = line.is_ok().then_some((lines, queue));
        Some((line, give))
    };
    std::thread::scope(|scope| {
        let (in_order, threads) = (in_order, context.thread_count());
        for _ in 0..threads {
            let work = || std::iter::from_fn(next).for_each(|(line, give)| _ = give.send(line.map(answer)));
            let started = std::thread::Builder::new().spawn_scoped(scope, work);
            started.map_err(|_| ramsey_run::threads::no_room(threads, &context.budget()))?;
        }
        in_order.iter().flat_map(|take| take.recv()).try_for_each(|line| match line? {
            BoardLine { answer: Err(error), .. } if matches!(error.cause(), Cause::Limit(Limit::Cancelled)) => {
                Err(error)
            }
            line => answered(line),
        })
    })
}

fn read_board(text: &str) -> Result<Graph, Error> {
    // Without its mark, short graph6 could be an edge.
    let mark = if text.starts_with([':', '>', '&']) { "" } else { ">>graph6<<" };
    match Graph::read(&format!("{mark}{text}"), None)? {
        (board, reading) if matches!(reading.form, Form::Graph6 | Form::Sparse6) => Ok(board),
        _ => Err(Error::refused("it is neither graph6 nor sparse6")),
    }
}
