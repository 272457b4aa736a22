//! Values as text.
//!
//! Options are printed in an order that depends on the games alone, never on what else the arena has seen: numbers,
//! ups and stars first, then by depth of braces, then by Left's options and by Right's.

use crate::arena::{Arena, Value};
use crate::containers::Memo;
use crate::dyadic::Dyadic;
use crate::error::{Error, Result};
use crate::number_up_star::NumberUpStar;
use crate::player::Player;

/// A way to write values. [`Expression`](crate::Expression) reads each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Only braces, numbers, ups and stars, with no spaces: `{1|-1}`, `{0|{0|-2}}`, `^2*4`.
    Braces,
    /// Also names for switches and tinies: `+-1`, `Tiny(2)`.
    Named,
}

/// Room for the caller to format the text and write it out.
const COPIES_OF_TEXT: usize = 3;

enum Piece {
    Literal(String),
    Game(Value),
}

impl Arena {
    /// The canonical form as text. That can be exponentially longer than the stored form, so it counts against
    /// the memory limit.
    pub fn text(&self, game: Value, notation: Notation) -> Result<String> {
        let order = PrintOrder::new(self, &[game])?;
        let mut spellings: Memo<Value, (Vec<Piece>, usize)> = Memo::new(&self.ledger);
        for &follower in self.followers(&[game])?.iter() {
            let pieces = self.spell(follower, notation, &order);
            let length = pieces.iter().fold(0_usize, |length, piece| {
                length.saturating_add(match piece {
                    Piece::Literal(literal) => literal.len(),
                    Piece::Game(option) => spellings[option].1,
                })
            });
            spellings.charge(2 * size_of_val(&pieces[..]))?;
            spellings.insert(follower, (pieces, length))?;
            self.poll_at(spellings.len())?;
        }
        let length = spellings[&game].1;
        spellings.charge(length.saturating_mul(COPIES_OF_TEXT))?;
        let mut text = String::new();
        text.try_reserve_exact(length).map_err(|_| Error::OutOfMemory)?;
        let mut unwritten = vec![spellings[&game].0.iter()];
        let mut steps = 0;
        while let Some(pieces) = unwritten.last_mut() {
            steps += 1;
            self.poll_at(steps)?;
            match pieces.next() {
                Some(Piece::Literal(literal)) => text.push_str(literal),
                Some(Piece::Game(option)) => unwritten.push(spellings[option].0.iter()),
                None => drop(unwritten.pop()),
            }
        }
        Ok(text)
    }

    /// The options of `player` in the canonical form, in the order in which they are printed.
    pub fn options(&mut self, game: Value, player: Player) -> Result<Vec<Value>> {
        let places = self.option_places(game, player)?;
        let mut options = self.option_list[places].to_vec();
        self.sort_for_print(&mut options)?;
        Ok(options)
    }

    /// Sorts games into the order in which options are printed, which is the same in every arena.
    pub fn sort_for_print(&self, games: &mut [Value]) -> Result<()> {
        if games.len() > 1 {
            let order = PrintOrder::new(self, games)?;
            games.sort_by_key(|game| order.0[game]);
        }
        Ok(())
    }

    fn spell(&self, game: Value, notation: Notation, order: &PrintOrder) -> Vec<Piece> {
        let literal = |text: &str| Piece::Literal(text.to_owned());
        if let Some(triple) = self.triple(game) {
            return vec![Piece::Literal(triple.to_string())];
        }
        let list = |player: Player| {
            let mut options = self.listed(game, player).to_vec();
            options.sort_by_key(|option| order.0[option]);
            options.into_iter().flat_map(|option| [literal(","), Piece::Game(option)]).skip(1)
        };
        if notation == Notation::Named {
            if let Some(name) = Player::BOTH.into_iter().find_map(|player| self.name_as_tiny(game, player)) {
                return vec![Piece::Literal(name)];
            }
            if self.negative(game) == game {
                return match *self.listed(game, Player::Left) {
                    [only] if self.as_number(only).is_some() => vec![literal("+-"), Piece::Game(only)],
                    _ => [literal("+-(")].into_iter().chain(list(Player::Left)).chain([literal(")")]).collect(),
                };
            }
        }
        let left = [literal("{")].into_iter().chain(list(Player::Left));
        left.chain([literal("|")]).chain(list(Player::Right)).chain([literal("}")]).collect()
    }

    /// Names `{x || x | x - y}` as x plus tiny y if `favored` is Left, and its mirror image as x plus miny y.
    fn name_as_tiny(&self, game: Value, favored: Player) -> Option<String> {
        let only_options = |game: Value| match (self.listed(game, favored), self.listed(game, favored.opponent())) {
            (&[own], &[other]) if self.node(game).height > 0 => Some((own, other)),
            _ => None,
        };
        let (base, threat) = only_options(game)?;
        let (answer, loss) = only_options(threat)?;
        let number = self.as_number(base).filter(|_| answer == base)?;
        let gain = NumberUpStar::number(number).plus(self.triple(loss)?.negative()).ok()?;
        let (name, size) = if favored == Player::Left { ("Tiny", gain) } else { ("Miny", gain.negative()) };
        let prefix = if number == Dyadic::ZERO { String::new() } else { number.to_string() };
        (size.number > Dyadic::ZERO).then(|| format!("{prefix}{name}({size})"))
    }
}

/// The place in the printing order of each follower of some games.
struct PrintOrder(Memo<Value, usize>);

impl PrintOrder {
    fn new(arena: &Arena, games: &[Value]) -> Result<PrintOrder> {
        let mut order = PrintOrder(Memo::new(&arena.ledger));
        let mut followers = arena.followers(games)?;
        for level in followers.chunk_by_mut(|&a, &b| arena.node(a).height == arena.node(b).height) {
            if arena.node(level[0]).height == 0 {
                level.sort_unstable_by_key(|&game| arena.triple(game).map(NumberUpStar::printing_order));
            } else {
                level.sort_by_cached_key(|&game| Player::BOTH.map(|player| order.of_all(arena.listed(game, player))));
            }
            for &game in level.iter() {
                order.0.insert(game, order.0.len())?;
                arena.poll_at(order.0.len())?;
            }
        }
        Ok(order)
    }

    fn of_all(&self, games: &[Value]) -> Vec<usize> {
        let mut places: Vec<usize> = games.iter().map(|game| self.0[game]).collect();
        places.sort_unstable();
        places
    }
}
