//! A coloring packed into words.

/// Words that hold any coloring: two bits for each edge of K26.
pub const MAX_KEY_WORDS: usize = 11;

/// The coloring itself, never a hash of it: for each edge of the board in order, 0 or its color plus 1, in one
/// bit if the game has one color and else in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key<const WORDS: usize>(pub [u64; WORDS]);

/// A key that is wide enough for every game.
pub type WideKey = Key<MAX_KEY_WORDS>;

/// Evaluates `$body` with the constant `$words` set to a key width of at least `$needed` words.
#[cfg_attr(doc, doc(hidden))]
#[macro_export]
macro_rules! with_key_words {
    ($needed:expr, $words:ident => $body:expr) => {
        match $needed {
            0..=1 => {
                const $words: usize = 1;
                $body
            }
            2 => {
                const $words: usize = 2;
                $body
            }
            _ => {
                const $words: usize = $crate::symmetry::MAX_KEY_WORDS;
                $body
            }
        }
    };
}
