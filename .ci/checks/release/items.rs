//! The Rust items that the release documents, used as its callers may use them. It is only compiled.

#![crate_type = "lib"]
#![allow(unused)]

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

/// Requires the bounds of each of the types.
macro_rules! have {
    ([$($bounds:tt)+] $($type:ty),+) => {{
        fn has<T: Send + $($bounds)+>() {}
        $(has::<$type>();)+
    }};
}

fn items<T>(_: impl Iterator<Item = T>) {}

fn rules(game: &ramsey_rules::Game) {
    use ramsey_rules::*;

    let _: [Color; 3] = Color::ALL;
    let _: fn(Color) -> usize = Color::index;
    let _: fn(Color) -> char = Color::letter;
    let _: fn(Color) -> &'static str = Color::name;
    let _: fn(&mut Coloring, Edge) = Coloring::clear;
    let _: fn(&Coloring, Edge) -> Option<Color> = Coloring::color_of;
    let _: fn(&Coloring, Color) -> &EdgeSet = Coloring::edges;
    let _: fn(&Coloring) -> bool = Coloring::is_empty;
    let _: fn(&Coloring) -> usize = Coloring::len;
    let _: fn(&mut Coloring, Edge, Color) = Coloring::set;
    let _: fn(Edge) -> (usize, usize) = Edge::ends;
    let _: fn(Edge) -> usize = Edge::index;
    let _: fn(usize, usize) -> Edge = Edge::new;
    let _: fn(&EdgeSet, Edge) -> bool = EdgeSet::contains;
    let _: fn(&mut EdgeSet, Edge) = EdgeSet::insert;
    let _: fn(&EdgeSet) -> bool = EdgeSet::is_empty;
    let _: fn(&EdgeSet) -> usize = EdgeSet::len;
    let _: fn(&mut EdgeSet, Edge) = EdgeSet::remove;
    let _: fn(&EdgeSet, &EdgeSet) -> EdgeSet = EdgeSet::without;
    let _: fn(&Game, &Position, Move) -> Position = Game::after;
    let _: fn(&Game) -> &Graph = Game::board;
    let _: fn(&Game) -> String = Game::board_text;
    let _: fn(&Game, &Coloring) -> (Coloring, Relabeling) = Game::canonical;
    let _: fn(&Game) -> &'static [Color] = Game::colors;
    let _: fn(&Game, Player) -> &'static [Color] = Game::colors_of;
    let _: fn(&Game, &Coloring, Color) -> EdgeSet = Game::completed_edges;
    let _: fn(&Game, &Coloring, Edge, Color) -> bool = Game::completes;
    let _: fn(&Game) -> &[Edge] = Game::edges;
    let _: fn(&Game) -> String = Game::edges_text;
    let _: fn(&Game, &Position) -> Option<End> = Game::end;
    let _: fn(&Game) -> Ending = Game::ending;
    let _: fn(&Game) -> String = Game::flags;
    let _: fn(&Game, &Coloring) -> EdgeSet = Game::free_edges;
    let _: fn(&Game) -> Goal = Game::goal;
    let _: fn(&Game, Move) -> String = Game::move_text;
    let _: fn(&Game, &Position) -> Vec<Move> = Game::moves;
    let _: fn(Rules) -> Result<Game, InputError> = Game::new;
    let _: fn(&Game, Player) -> Player = Game::next_player;
    let _: fn(&Game, &Position, Move) -> Result<Position, InputError> = Game::play;
    let _: fn(&Game) -> &'static [Player] = Game::players;
    let _: fn(&Game, &Position) -> String = Game::position_flags;
    let _: fn(&Game, &mut Coloring, Color, &str) -> Result<(), InputError> = Game::read_edges;
    let _: fn(&Game, &Position, &str) -> Result<Move, InputError> = Game::read_move;
    let _: fn(&Game, &Position, &str) -> Result<Position, InputError> = Game::read_moves;
    let _: fn(&Game, &Position, &str) -> Result<Vec<Move>, InputError> = Game::read_record;
    let _: fn(&Game, &Position, &[Move]) -> String = Game::record_text;
    let _: fn(&Game) -> &Rules = Game::rules;
    let _: fn(&Game, &Setup) -> Result<Position, InputError> = Game::set_up;
    let _: fn(&Game) -> bool = Game::shares_colors;
    let _: fn(usize) -> Result<Game, InputError> = Game::sim;
    let _: fn(&Game) -> Position = Game::start;
    let _: fn(&Game, Color) -> Option<&Target> = Game::target;
    let _: fn(&Game) -> String = Game::target_text;
    let _: fn(&Game, Player) -> TurnSize = Game::turn_size;
    let _: fn(&Game) -> usize = Game::vertices;
    let _: fn(Goal) -> bool = Goal::is_one_sided;
    let _: fn(Goal) -> bool = Goal::rewards_completion;
    let _: fn(usize) -> Result<Graph, InputError> = Graph::complete;
    let _: fn(&Graph) -> &EdgeSet = Graph::edges;
    let _: fn(&str) -> Result<Graph, InputError> = Graph::from_graph6;
    let _: fn(&Graph) -> bool = Graph::is_complete;
    let _: fn(&Graph) -> usize = Graph::order;
    let _: fn(&str, Option<usize>) -> Result<Graph, InputError> = Graph::read_board;
    let _: fn(&Graph) -> String = Graph::to_graph6;
    let _: fn(Outcome, Player) -> bool = Outcome::forces;
    let _: [Player; 3] = Player::ALL;
    let _: fn(Player) -> Color = Player::color;
    let _: fn(Player) -> usize = Player::index;
    let _: fn(Player) -> &'static str = Player::name;
    let _: fn(&Position) -> &Coloring = Position::coloring;
    let _: fn(&Position) -> usize = Position::layer;
    let _: fn(&Position) -> Player = Position::mover;
    let _: fn(&Position) -> Turn = Position::turn;
    let _: Relabeling = Relabeling::IDENTITY;
    let _: fn(&Relabeling, Color) -> Color = Relabeling::color;
    let _: fn(&Relabeling, &Coloring) -> Coloring = Relabeling::coloring;
    let _: fn(&Relabeling, Edge) -> Edge = Relabeling::edge;
    let _: fn(&Relabeling) -> Relabeling = Relabeling::inverse;
    let _: fn(&Relabeling, &Relabeling) -> Relabeling = Relabeling::then;
    let _: fn(&Relabeling, usize) -> usize = Relabeling::vertex;
    let _: fn(&str) -> Result<Rules, InputError> = Rules::preset;
    let _: fn(&str) -> Result<Vec<Target>, InputError> = Rules::read_targets;
    let _: fn(&str) -> Result<[TurnSize; 2], InputError> = Rules::read_turns;
    let _: fn(&Target) -> &Graph = Target::graph;
    let _: fn(&Graph) -> Result<Target, InputError> = Target::new;
    let _: fn(Player) -> Turn = Turn::of;
    let _: TurnSize = TurnSize::ANY;
    let _: TurnSize = TurnSize::ONE;
    let _: fn(TurnSize) -> u16 = TurnSize::least;
    let _: fn(TurnSize) -> Option<u16> = TurnSize::most;
    let _: fn(End, usize, usize) -> Value = Value::of_end;

    let _: usize = MAX_VERTICES;
    let _: Result<Graph, InputError> = Graph::new(3, Edge::all(3).clone());
    let _: EdgeSet = EdgeSet::default().iter().clone().collect();
    let _: Coloring = Coloring::default().iter().collect();
    let _ = Setup { coloring: Coloring::default(), to_move: Some(Player::First), taken: Some(0u16) };
    let _ = Turn { player: Player::First, taken: 0u16 };
    let _ = End { loser: Some(Player::First), reason: EndReason::Completed(Player::First) };
    let _ = Value { outcome: Outcome::Winner(Winner::Draw), length: Some(0u16) };
    let Rules { board, targets, goal, turns, players, colors, ending, .. } = game.rules().clone();
    let _: (Graph, Vec<Target>, Goal, [TurnSize; 2], usize, Colors, Ending) =
        (board, targets, goal, turns, players, colors, ending);
    let _ = [Goal::Avoid, Goal::Achieve, Goal::MakerBreaker, Goal::AvoiderEnforcer];
    let _ = [Colors::Own, Colors::One, Colors::Two, Colors::Three];
    let _ = (Ending::Draw, Ending::Stuck, EndReason::FullBoard, EndReason::Stuck);
    // A caller may match on every variant of these, so they cannot gain one.
    let _ = |(Color::Red | Color::Blue | Color::Green): Color| ();
    let _ = |(Player::First | Player::Second | Player::Third): Player| ();
    let _ = |(Winner::First | Winner::Second | Winner::Draw): Winner| ();
    let _ = |(Outcome::Winner(_) | Outcome::CanBeForcedToLose([_, _, _])): Outcome| ();
    let _ = |(Move::Color(_, _) | Move::Stop): Move| ();

    have!([Sync + Copy + Debug + Ord + Hash] Color, Player, Edge, EdgeSet, Coloring, Turn, Move);
    have!([Sync + Copy + Debug + Eq + Hash] TurnSize, End, EndReason, Winner, Outcome, Value, Graph, Position);
    have!([Sync + Copy + Debug + Eq + Hash] Goal, Ending, Colors, Relabeling);
    have!([Sync + Clone + Debug + Eq + Hash] Game, Rules, Target);
    have!([Display + FromStr<Err = InputError>] Color, Player, Edge, TurnSize, Target, Goal, Ending, Colors);
    have!([Display] EdgeSet, Game, Winner);
    have!([Clone + Debug + Default + Eq] Setup);
    have!([Sync + Clone + Eq + StdError] InputError);
}

fn table() -> Result<(), ramsey_table::TableError> {
    use ramsey_rules::{Game, Move, Position, Value};
    use ramsey_table::*;

    let _: fn(&Table) -> Vec<u64> = Table::classes_by_layer;
    let _: fn(&Table) -> &Game = Table::game;
    let _: fn(&Table, &Position) -> Result<Vec<(Move, Value)>, TableError> = Table::moves;
    let _: fn(&mut Table, u64) = Table::set_cache_limit;
    let _: fn(&Table) -> &Position = Table::start;
    let _: fn(&Table, &Position) -> Result<Value, TableError> = Table::value;

    let _ = |path, source| TableError::Io { path, source };
    let _ = |path, cause: String| TableError::Invalid { path, cause };
    have!([Sync] Table);
    have!([Sync + StdError] TableError);
    Table::open("a.table")?.for_each_position(0usize, |_: &Position, _: Value| Err(TableError::Unreachable))
}

fn check() {
    use ramsey_check::*;

    let _: fn(&Header) -> Claim = Header::claim;
    let _: fn(&Header) -> String = Header::describe_game;
    let _: fn(&Header) -> &str = Header::text;
    let _: fn(Options, u64) -> Options = Options::memory;
    let _: fn(&Verified) -> String = Verified::describe;
    let _: fn(&Verified) -> String = Verified::digest;
    let _: fn(&Verified) -> &Header = Verified::header;
    let _: fn(&Verified) -> u64 = Verified::lemmas;
    let _: fn(&Verified) -> u64 = Verified::steps;

    let _: Result<Verified, Error> = check(std::io::stdin().lock(), &Options::default());
    let _: [fn(String) -> Error; 3] = [Error::Damaged, Error::Unsupported, Error::DoesNotProve];
    let _ = [Error::Io(std::io::ErrorKind::Other.into()), Error::Memory { needed: 0u64, limit: Some(0u64) }];
    let _ = |(Claim::First | Claim::Second | Claim::Draw | Claim::CanBeForcedToLose([_, _, _])): Claim| ();
    have!([Sync + Clone + Debug] Options, Verified, Header);
    have!([Sync + Copy + Debug + Eq] Claim);
    have!([Sync + StdError] Error);
}

fn cgt(arena: &mut ramsey_cgt::Arena) -> Result<(), Box<dyn StdError>> {
    use ramsey_cgt::*;
    use std::time::Instant;

    let _: fn(&mut Arena, Value, Value) -> Result<Value, Error> = Arena::add;
    let _: fn(&Arena, Value) -> Option<u32> = Arena::as_nimber;
    let _: fn(&Arena, Value) -> Option<Dyadic> = Arena::as_number;
    let _: fn(&Arena, Value) -> Result<u64, Error> = Arena::birthday;
    let _: fn(&mut Arena, Value, Value) -> Result<Relation, Error> = Arena::compare;
    let _: fn(&mut Arena, Value, Dyadic) -> Result<Value, Error> = Arena::cool;
    let _: fn(&mut Arena, &Form) -> Result<Vec<Step>, Error> = Arena::explain;
    let _: fn(&mut Arena, &[Value], &[Value]) -> Result<Value, Error> = Arena::game;
    let _: fn(&Arena, Value) -> Value = Arena::negative;
    let _: fn() -> Arena = Arena::new;
    let _: fn(&mut Arena, u32) -> Result<Value, Error> = Arena::nimber;
    let _: fn(&mut Arena, Dyadic) -> Result<Value, Error> = Arena::number;
    let _: fn(&mut Arena, Value, Player) -> Result<Vec<Value>, Error> = Arena::options;
    let _: fn(&Arena, Value) -> Outcome = Arena::outcome;
    let _: fn(&mut Arena, Option<Instant>) = Arena::set_deadline;
    let _: fn(&Arena, &mut [Value]) -> Result<(), Error> = Arena::sort_for_print;
    let _: fn(&Arena, Value, Player) -> Dyadic = Arena::stop;
    let _: fn(&mut Arena, Value, Value) -> Result<Value, Error> = Arena::subtract;
    let _: fn(&mut Arena, Value) -> Result<Value, Error> = Arena::switch;
    let _: fn(&Arena, Value, Notation) -> Result<String, Error> = Arena::text;
    let _: fn(&mut Arena, Value) -> Result<Thermograph, Error> = Arena::thermograph;
    let _: fn(&mut Arena, Value) -> Result<Value, Error> = Arena::tiny;
    let _: fn(&mut Arena, Player, &[Value]) -> Result<Vec<Value>, Error> = Arena::undominated;
    let _: fn(&mut Arena, i32) -> Result<Value, Error> = Arena::ups;
    let _: fn(&Arena) -> Usage = Arena::usage;
    let _: fn(Limits) -> Arena = Arena::with_limits;
    let _: fn(Comparison, Relation) -> Option<bool> = Comparison::holds;
    let _: fn(&mut Domineering, &mut Arena, &Shape, Player) -> Result<Vec<(Domino, Value)>, Error> = Domineering::moves;
    let _: fn() -> Domineering = Domineering::new;
    let _: fn(&mut Domineering, &mut Arena, &Shape) -> Result<Value, Error> = Domineering::value;
    let _: fn(Domino) -> [Square; 2] = Domino::squares;
    let _: Dyadic = Dyadic::ZERO;
    let _: fn(Dyadic) -> u64 = Dyadic::denominator;
    let _: fn(Dyadic, Dyadic) -> Result<Dyadic, Error> = Dyadic::minus;
    let _: fn(i128, u32) -> Result<Dyadic, Error> = Dyadic::new;
    let _: fn(Dyadic) -> i128 = Dyadic::numerator;
    let _: fn(Dyadic, Dyadic) -> Result<Dyadic, Error> = Dyadic::plus;
    let _: fn(Dyadic) -> f64 = Dyadic::to_f64;
    let _: fn(&Expression, &mut Arena) -> Result<Value, Error> = Expression::evaluate;
    let _: fn(&Expression, &mut Arena) -> Result<Vec<Operation>, Error> = Expression::operations;
    let _: fn(&Form, Player) -> &[Value] = Form::options;
    let _: fn(Limits, Instant) -> Limits = Limits::deadline;
    let _: fn(Limits, u64) -> Limits = Limits::memory;
    let _: fn(Outcome, Player) -> Player = Outcome::winner;
    let _: [Player; 2] = Player::BOTH;
    let _: fn(Player) -> Player = Player::opponent;
    let _: u32 = Shape::MAX_CELLS;
    let _: fn(&Shape) -> u32 = Shape::columns;
    let _: fn(&Shape, Square) -> bool = Shape::contains;
    let _: fn(&Shape) -> u32 = Shape::rows;
    let _: fn(&Shape, Domino) -> Result<Shape, ShapeError> = Shape::without;
    let _: fn(Square) -> String = Square::column_name;
    let _: fn(&SyntaxError) -> usize = SyntaxError::column;
    let _: fn(&Thermograph) -> Dyadic = Thermograph::mean;
    let _: fn(&Thermograph) -> Dyadic = Thermograph::temperature;
    let _: fn(&Thermograph, Player) -> Vec<(Dyadic, Dyadic)> = Thermograph::wall;
    let _: Value = Value::ZERO;

    struct Heap;
    impl Ruleset for Heap {
        type Position = u8;
        type Move = u8;
        fn moves(&self, position: &u8, _: Player) -> Vec<u8> {
            (0..*position).collect()
        }
        fn play(&self, _: &u8, choice: &u8) -> u8 {
            *choice
        }
    }
    let _: fn(&Heap, u8) -> Vec<u8> = Heap::parts;
    let _: fn(&mut Heap, &mut Arena, &u8) -> Result<Option<Value>, Error> = Heap::shortcut;
    let _: fn(&Heap, &u8) -> usize = Heap::heap_bytes;
    let mut evaluator = Evaluator::new(Heap);
    let _: (Value, Vec<(u8, Value)>) = (evaluator.value(arena, 3)?, evaluator.moves(arena, &3, Player::Left)?);
    let _: &Heap = evaluator.rules();
    items::<(&u8, Value)>(evaluator.valued());
    let shape = Shape::from_fn(2u32, 3u32, |Square { row, column }| row < column)?;
    items::<Square>(shape.squares());
    items::<Domino>(shape.dominoes(Player::Left));
    arena.watch(|Usage { values, bytes, .. }| drop::<(usize, u64)>((values, bytes)));

    let _: (usize, u32) = (MAX_NESTING, MAX_LISTED_NIMBER);
    let _ = |first| Domino { first, player: Player::Left };
    let _ = Operation { form: Form { left: vec![Value::ZERO], right: vec![] }, summands: Some([Value::ZERO; 2]) };
    let _ = |Step { player, option, reason, .. }| -> (Player, Value, Reason) { (player, option, reason) };
    let _ = [Notation::Braces, Notation::Named];
    let _ = [Error::NumberOutOfRange, Error::TooManyUps, Error::NimberTooLarge, Error::TooDeep];
    let _ = [Error::BadTemperature, Error::Loopy, Error::OutOfTime];
    let _ = |error| matches!(error, Error::OutOfMemory { .. });
    let _ = [ShapeError::Empty, ShapeError::TooLarge, ShapeError::Indented { row: 0 }];
    let _: [fn(String) -> ShapeError; 2] = [ShapeError::NotASize, ShapeError::NotADomino];
    let _ = ShapeError::Character { row: 0, column: 0, found: '?' };
    let _ = ShapeError::Ragged { row: 0, length: 0, expected: 0 };
    let _ = |domino, square| ShapeError::NoSuchSquare { domino, square };
    let _ = |(Player::Left | Player::Right): Player| ();
    let _ = |(Outcome::Left | Outcome::Right | Outcome::Next | Outcome::Previous): Outcome| ();
    let _ = |(Relation::Less | Relation::Equal | Relation::Greater | Relation::Confused): Relation| ();
    let _ = |(Statement::Game(_) | Statement::Comparison(_, _, _)): Statement| ();
    let _ = |(Reason::Repeated | Reason::Dominated { by: _ } | Reason::Reversible { through: _, replacements: _ })| ();

    have!([Copy + Debug + Eq + Hash] Value, Player, Outcome, Relation, Domino);
    have!([Copy + Debug + Ord + Hash] Square, Dyadic);
    have!([Copy + Debug] Notation, Comparison, Limits, Usage);
    have!([Clone + Debug + Eq] Form, Step, Reason, Thermograph, Shape, Operation);
    have!([Default] Arena, Domineering, Limits, Form, Dyadic);
    have!([Display] Player, Outcome, Relation, Comparison, Shape, Square, Domino, Dyadic);
    have!([From<i32> + std::ops::Neg] Dyadic);
    have!([FromStr<Err = ShapeError>] Shape, Domino);
    have!([Clone + Debug + FromStr<Err = SyntaxError>] Expression, Statement);
    have!([Sync + Clone + Eq + StdError] Error, ShapeError, SyntaxError);
    Ok(())
}
