//! Exact numbers of colorings up to symmetry, by Pólya's theorem, with no regard to targets.
//!
//! A symmetry fixes a coloring if each of its cycles of edges is colored alike all round. So each cycle brings a
//! factor to a generating function, and the count is the mean of these products over the group.

use super::cycle_index::cycle_index;
use super::tallies::Tallies;
use num_bigint::BigUint;
use ramsey_rules::schedule::Tally;
use ramsey_rules::{Color, Game};
use ramsey_run::{Budget, Limit};
use rustc_hash::FxHashMap;

/// Coefficients by their exponents.
type Polynomial = FxHashMap<[u16; 4], BigUint>;
/// Adds to its first argument the second times the factor of a cycle with this length.
type AddProduct<'a> = &'a dyn Fn(&mut Polynomial, &Polynomial, u16);

/// On larger boards than K20, counting three players' colors apart takes minutes.
const MOST_EDGES_FOR_THREE: usize = 190;

/// Counts by layer, or `None` where they would take too long.
pub(super) struct Exact {
    pub colorings: Option<Vec<BigUint>>,
    pub in_turn: Option<Vec<BigUint>>,
}

/// An upper estimate of the memory that [`count`] takes.
pub(super) fn bytes(game: &Game) -> u64 {
    let terms = if game.players().len() == 3 { game.edges().len().min(MOST_EDGES_FOR_THREE).pow(3) / 128 } else { 0 };
    600 * terms as u64
}

pub(super) fn count(game: &Game, tallies: &Tallies, budget: &Budget) -> Result<Exact, Limit> {
    let Some(index) = cycle_index(game, budget)? else { return Ok(Exact { colorings: None, in_turn: None }) };
    let group = Group { types: index.into_iter().collect(), budget };
    let colorings = all_colorings(game, &group)?;
    let in_turn = match game.players().len() {
        _ if game.shares_colors() => Some(colorings.clone()),
        3 if game.edges().len() > MOST_EDGES_FOR_THREE => None,
        _ => Some(colorings_in_turn(game, tallies, &group)?),
    };
    Ok(Exact { colorings: Some(colorings), in_turn })
}

struct Group<'a> {
    /// The cycle index, in order.
    types: Vec<(Vec<u16>, u128)>,
    budget: &'a Budget,
}

impl Group<'_> {
    fn order(&self) -> u128 {
        self.types.iter().map(|(_, count)| count).sum()
    }

    fn sum_of_products(&self, add_product: AddProduct) -> Result<Polynomial, Limit> {
        self.sum_from(&self.types, 0, add_product)
    }

    /// Horner's rule: types that agree in their first `depth` cycles are summed before those factors come in.
    fn sum_from(&self, types: &[(Vec<u16>, u128)], depth: usize, add_product: AddProduct) -> Result<Polynomial, Limit> {
        let mut sum = Polynomial::default();
        for alike in types.chunk_by(|one, other| one.0.get(depth) == other.0.get(depth)) {
            match alike[0].0.get(depth) {
                None => *sum.entry([0; 4]).or_default() += alike[0].1,
                Some(&length) => add_product(&mut sum, &self.sum_from(alike, depth + 1, add_product)?, length),
            }
        }
        self.budget.poll().map(|()| sum)
    }
}

/// The one exponent is the number of colored edges. A cycle can take a color that the swap returns to by its end.
fn all_colorings(game: &Game, group: &Group) -> Result<Vec<BigUint>, Limit> {
    let swaps = game.color_symmetries();
    let mut layers = vec![BigUint::ZERO; game.edges().len() + 1];
    for swap in &swaps {
        let fixed = group.sum_of_products(&|sum, polynomial, length| {
            let returns = |&&color: &&Color| (0..length).fold(color, |color, _| swap[color.index()]) == color;
            let colors = game.colors().iter().filter(returns).count();
            for (&[colored, ..], coefficient) in polynomial {
                *sum.entry([colored, 0, 0, 0]).or_default() += coefficient;
                *sum.entry([colored + length, 0, 0, 0]).or_default() += coefficient * colors;
            }
        })?;
        fixed.into_iter().for_each(|([colored, ..], count)| layers[usize::from(colored)] += count);
    }
    Ok(layers.into_iter().map(|fixed| fixed / (group.order() * swaps.len() as u128)).collect())
}

/// There is a variable for each color and one for no color. The polynomials are symmetric in them, so only the terms
/// with falling exponents are kept.
fn colorings_in_turn(game: &Game, tallies: &Tallies, group: &Group) -> Result<Vec<BigUint>, Limit> {
    let states = game.colors().len() + 1;
    let falling = |mut exponents: [u16; 4]| {
        exponents.sort_unstable_by(|one, other| other.cmp(one));
        exponents
    };
    let fixed = group.sum_of_products(&|sum, polynomial, length| {
        for (exponents, coefficient) in polynomial {
            for state in (0..states).filter(|&state| state == 0 || exponents[state] != exponents[state - 1]) {
                let mut raised = *exponents;
                raised[state] += length;
                let term = sum.entry(falling(raised)).or_default();
                // Each exponent that is now equal to the raised one could have been the one raised.
                raised.iter().filter(|&&exponent| exponent == raised[state]).for_each(|_| *term += coefficient);
            }
        }
    })?;
    let edges = game.edges().len() as u16;
    let layer = |colored: u16| {
        let splits =
            (0..=colored).flat_map(|red| (0..=colored - red).map(move |blue| [red, blue, colored - red - blue]));
        let possible = splits.filter(|&split| tallies.contains(Tally(split)));
        let terms = possible.map(|[red, blue, green]| &fixed[&falling([red, blue, green, edges - colored])]);
        terms.sum::<BigUint>() / group.order()
    };
    Ok((0..=edges).map(layer).collect())
}
