use std::time::Instant;

use ramsey_cgt::{Arena, Domineering, Error, Evaluator, Expression, Limits, MAX_NESTING, Notation, Player, Ruleset};

use crate::{braces, read};

fn failure(text: &str) -> Error {
    text.parse::<Expression>().unwrap().evaluate(&mut Arena::new()).unwrap_err()
}

#[test]
fn large_numbers_cost_no_more_than_small_ones() {
    let values_made = |n: &str| {
        let mut arena = Arena::new();
        let game = read(&mut arena, &format!("{{{n}|-{n}}} + {n} + {{{n}|}} + (^{n}*{n} + v{n} + *{n})"));
        arena.thermograph(game).unwrap();
        arena.usage().values
    };
    assert_eq!(values_made("1000000"), values_made("10"));
    assert_eq!(braces("{9223372036854775806|}"), "9223372036854775807");
    assert_eq!(braces("{0|1/2305843009213693952}"), "1/4611686018427387904");
    assert_eq!(braces("{0|*1000000}"), "^*1000001");
    assert_eq!(braces("^5000 + {1|0}"), "{1^5000|^5000}");
}

#[test]
fn nothing_wraps() {
    for text in
        ["9223372036854775807 + 1", "-9223372036854775807 - 1", "{9223372036854775807|}", "{0|1/4611686018427387904}"]
    {
        assert_eq!(failure(text), Error::NumberOutOfRange, "{text}");
    }
    assert_eq!(failure("^2147483647 + ^"), Error::TooManyUps);
    assert_eq!(failure("{0|^2147483647}"), Error::TooManyUps);
    assert_eq!(failure("*1000000 + {1|0}"), Error::NimberTooLarge);
}

/// A test's thread has a small stack, so this also shows that the limit is low enough.
#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let nested = |depth: usize| (1..=depth).fold("0".to_owned(), |inner, level| format!("{{{}|{inner}}}", 2 * level));
    let mut arena = Arena::new();
    let deepest = read(&mut arena, &nested(MAX_NESTING));
    assert_eq!(arena.text(deepest, Notation::Braces).unwrap(), nested(MAX_NESTING));
    let nudged = read(&mut arena, &format!("{} + ^", nested(MAX_NESTING)));
    assert_eq!(arena.compare(deepest, nudged), Ok(ramsey_cgt::Relation::Less));
    // Each level halves the mean's last digit.
    assert_eq!(arena.thermograph(deepest), Err(Error::NumberOutOfRange));
    for text in [nested(MAX_NESTING + 1), "(".repeat(1_000_000), "Tiny(".repeat(100_000), "+-{".repeat(100_000)] {
        assert!(text.parse::<Expression>().unwrap_err().to_string().contains("nested too deeply"));
    }
    assert_eq!(failure("^[1000000]"), Error::TooDeep);
    assert_eq!(braces(&format!("{}1{}", "-".repeat(100_000), "+1".repeat(100_000))), "100001");
}

#[test]
fn a_large_board_ends_at_a_limit_and_the_arena_stays_usable() {
    for board in ["8x8", "40x40"] {
        let shape = board.parse().unwrap();
        let mut arena = Arena::with_limits(Limits::default().deadline(Instant::now()));
        assert_eq!(Domineering::new().value(&mut arena, &shape), Err(Error::OutOfTime));
        arena.set_deadline(None);
        assert!(Domineering::new().value(&mut arena, &"4x5".parse().unwrap()).is_ok());
        let mut arena = Arena::with_limits(Limits::default().memory(1 << 20));
        assert_eq!(Domineering::new().value(&mut arena, &shape), Err(Error::OutOfMemory));
        assert!(arena.usage().bytes <= 1 << 20);
        assert_eq!(read(&mut arena, "{2|0} + {2|0}"), read(&mut arena, "2"));
    }
}

#[test]
fn a_cancel_ends_a_search_and_a_long_text_and_can_be_lifted() {
    let mut arena = Arena::new();
    let sum = read(&mut arena, &(1..=14).map(|n| format!("+-{n}")).collect::<String>());
    let text = arena.text(sum, Notation::Braces).unwrap();
    arena.cancel_when(|| true);
    assert_eq!(arena.text(sum, Notation::Braces), Err(Error::Cancelled));
    assert_eq!(Domineering::new().value(&mut arena, &"8x8".parse().unwrap()), Err(Error::Cancelled));
    arena.cancel_when(|| false);
    assert_eq!(arena.text(sum, Notation::Braces), Ok(text));
}

#[test]
fn any_memory_limit_gives_the_right_answer_or_none() {
    let (mut answers, mut refusals) = (0, 0);
    for bytes in (0..60_000).step_by(500) {
        let mut arena = Arena::with_limits(Limits::default().memory(bytes));
        let value = Domineering::new().value(&mut arena, &"2x7".parse().unwrap());
        match value.and_then(|value| arena.text(value, Notation::Braces)).as_deref() {
            Ok("{3/2|-1/2}") => answers += 1,
            Err(Error::OutOfMemory) => refusals += 1,
            other => panic!("{other:?} with {bytes} bytes"),
        }
    }
    assert!(answers > 0 && refusals > 0);
}

#[test]
fn text_too_long_for_the_memory_is_refused() {
    let mut arena = Arena::with_limits(Limits::default().memory(1 << 30));
    let switches: String = (1..=30).map(|n| format!("+-{n}")).collect();
    let sum = read(&mut arena, &switches);
    assert_eq!(arena.text(sum, Notation::Braces), Err(Error::OutOfMemory));
}

#[test]
fn a_game_that_can_recur_is_refused() {
    struct Carousel;
    impl Ruleset for Carousel {
        type Position = u8;
        type Move = ();

        fn moves(&self, _: &u8, _: Player) -> Vec<()> {
            vec![()]
        }

        fn play(&self, seat: &u8, (): &()) -> u8 {
            (seat + 1) % 3
        }
    }
    assert_eq!(Evaluator::new(Carousel).value(&mut Arena::new(), 0), Err(Error::Loopy));
}
