//! Conway values: of an expression, a Domineering shape, or a position of an avoidance game.
//!
//! [`value`] and [`value_lines`] are the calls. The other items are their request and the parts of their answer, in
//! which a value is the text of its canonical form, so that two values are equal exactly when their texts are. For
//! arithmetic on values, use [`cgt`](crate::cgt).

mod answer;
mod avoidance;
mod best_moves;
mod calculator;
mod census;
mod domineering;
mod explanation;
mod expression;
mod picture;
mod unfinished;

pub use answer::{Asked, Valued};
pub use best_moves::{BestMove, BestMoves};
pub use census::{Census, CensusRow};
pub use explanation::{Dropped, Explanation, Reason};
pub use expression::{Compared, ValueLine, value_lines};
pub use unfinished::{Needs, Unfinished};

use crate::files::Output;
use crate::{Context, Error, Game, GameSpec, Player, PositionSpec, Subject};
use calculator::Calculator;
use ramsey_cgt::Shape;
use ramsey_run::Budget;
use std::path::PathBuf;

/// What has a value. A `&str`, a [`Shape`], a [`Game`] and a [`Subject`] each convert to one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ValueOf {
    /// A game such as `{2|-1/2} + ^*`, or a comparison such as `^ > 0`.
    Expression(String),
    /// A Domineering shape.
    Domineering(Shape),
    /// A position of an avoidance game for two players with one edge a turn. Red is Left.
    Position(Box<Subject>),
}

impl ValueOf {
    /// A shape such as `4x5` or `.#|..`, after moves such as `A1-A2 B1-C1`. Either may be `@FILE`.
    pub fn domineering(shape: &str, moves: Option<&str>, context: &Context) -> Result<ValueOf, Error> {
        domineering::read(shape, moves, context).map(ValueOf::Domineering)
    }

    /// As [`Subject::read`], but a value holds for either mover, so a position that is set up need not have one.
    pub fn position(game: &GameSpec, position: &PositionSpec, context: &Context) -> Result<ValueOf, Error> {
        ValueOf::position_in(game.game(context)?, position, context)
    }

    /// As [`ValueOf::position`], for a game that has been read.
    pub fn position_in(game: Game, position: &PositionSpec, context: &Context) -> Result<ValueOf, Error> {
        avoidance::check_game(&game)?;
        let to_move = position.to_move.or(position.moves.is_none().then_some(Player::First));
        let position = PositionSpec { to_move, ..position.clone() }.position(&game, context)?;
        Ok(Subject { game, position }.into())
    }
}

impl From<&str> for ValueOf {
    fn from(expression: &str) -> ValueOf {
        ValueOf::Expression(expression.into())
    }
}

impl From<Shape> for ValueOf {
    fn from(shape: Shape) -> ValueOf {
        ValueOf::Domineering(shape)
    }
}

impl From<Subject> for ValueOf {
    fn from(subject: Subject) -> ValueOf {
        ValueOf::Position(Box::new(subject))
    }
}

impl From<Game> for ValueOf {
    fn from(game: Game) -> ValueOf {
        Subject::from(game).into()
    }
}

/// What [`value`] is asked, or with the path of a file for `T`, what [`value_lines`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValueRequest<T = ValueOf> {
    /// What to value.
    pub of: T,
    /// Whether to show the options, and why each one that is dropped may be.
    pub explain: bool,
    /// Whether to count the values of all colorings that can follow. It is for a position, and goes with neither an
    /// explanation nor a picture.
    pub census: bool,
    /// The file for a picture: the thermograph, or the Domineering shape with its best moves.
    pub svg: Option<PathBuf>,
}

impl<T> ValueRequest<T> {
    /// For the value alone.
    pub fn new(of: impl Into<T>) -> ValueRequest<T> {
        ValueRequest { of: of.into(), explain: false, census: false, svg: None }
    }

    fn check_census(&self, is_position: bool) -> Result<(), Error> {
        if self.census && (!is_position || self.explain || self.svg.is_some()) {
            let reason = "it is for a position of a game, and goes with neither an explanation nor a picture";
            return Err(Error::in_field("census", None)(Error::refused(reason)));
        }
        Ok(())
    }

    /// Has `work` fill an answer on a new calculator, and writes its picture.
    fn answer(
        &self,
        context: &Context,
        budget: &Budget,
        work: impl FnOnce(&mut Calculator, Wanted) -> Result<(Valued, Option<String>), Error>,
    ) -> Result<Valued, Error> {
        let output = self.svg.as_deref().map(|path| context.create(path)).transpose()?;
        let wanted = Wanted { explain: self.explain, census: self.census, picture: output.is_some() };
        let (answer, picture) = Calculator::run(context, budget, |calculator| work(calculator, wanted))?;
        output.zip(picture).map_or(Ok(()), |(output, picture)| Output::write(output, picture)).map(|()| answer)
    }
}

/// What an answer holds beside the value.
#[derive(Clone, Copy)]
struct Wanted {
    explain: bool,
    census: bool,
    picture: bool,
}

/// Finds a value exactly, on one thread. At a limit, [`Error::partial`] says how far it got and what it needs.
///
/// ```
/// use ramsey::{Context, Game, ValueRequest, cgt::Shape};
///
/// let context = Context::default();
/// let board = ramsey::value(&ValueRequest::new("2x3".parse::<Shape>()?), &context)?;
/// assert_eq!(board.value, "{2|-1/2}");
/// assert_eq!(board.best_moves.unwrap().left[0].name, "B1-B2");
///
/// let mut request = ValueRequest::new(Game::sim(6)?);
/// request.census = true;
/// assert_eq!(ramsey::value(&request, &context)?.census.unwrap().colorings, 6617);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn value(request: &ValueRequest, context: &Context) -> Result<Valued, Error> {
    request.check_census(matches!(request.of, ValueOf::Position(_)))?;
    context.clone().threads(1).run(|run| {
        request.answer(context, run.budget, |calculator, wanted| match &request.of {
            ValueOf::Expression(text) => expression::answer(text, calculator, wanted),
            ValueOf::Domineering(shape) => domineering::answer(shape, calculator, wanted),
            ValueOf::Position(subject) => avoidance::answer(subject, calculator, wanted),
        })
    })
}
