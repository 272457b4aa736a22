//! Relabels sets of pairs on up to 16 vertices, so that isomorphic ones nearly always come out the same.
//!
//! Vertices are sorted by hashes from three rounds of color refinement. Ties are broken by singling out one vertex,
//! with no backtracking. That is canonical when tied vertices are really alike. When they are not, one class gets two
//! keys and is searched twice; a key is still the relabeled position itself, so no answer can be wrong.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use ramsey_rules::bits;
use ramsey_rules::symmetry::refinement::WEIGHTS;
use ramsey_run::cpu::Avx2;

pub const LANES: usize = 16;

/// Sets of pairs, with one bit for each pair by its index.
pub type Planes = [u128; 4];
/// For each vertex, its new label.
pub type Places = [u8; LANES];
type Hashes = [u16; LANES];

/// The relabeled planes, of which only the first `COUNT` may hold pairs, and the relabeling.
#[inline(always)]
pub fn label<const COUNT: usize>(planes: &Planes, order: usize, avx2: Option<Avx2>) -> (Planes, Places) {
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = avx2 {
        return avx2::label::<COUNT>(planes, order, proof);
    }
    let _ = avx2;
    portable::label(planes, order)
}

struct Ranking {
    /// For each vertex, how many have a lower hash.
    lower: Places,
    /// Equal hashes go by vertex number.
    places: Places,
    /// The vertices that are in some pair, and have the hash of an earlier one.
    tied: u16,
}

/// The symmetric matrix of the pairs' weights. That of a pair is the sum of those of the planes that hold it.
trait Matrix {
    /// Each vertex's hash mixed with those of its neighbors.
    fn refined(&self, hashes: &Hashes) -> Hashes;
    fn ranked(&self, hashes: &Hashes) -> Ranking;
    /// The vertices at which the rows of `u` and `v` differ.
    fn differences(&self, u: usize, v: usize) -> u16;

    /// Each vertex's new label, and the vertex that has each new label.
    #[inline(always)]
    fn places(&self, order: usize) -> (Places, Places) {
        let mut hashes = self.refined(&[1; LANES]);
        let mut singled_out = 0;
        loop {
            hashes = self.refined(&self.refined(&hashes));
            let Ranking { lower, places, tied } = self.ranked(&hashes);
            let mut by_place = [0; LANES];
            for (vertex, &place) in places[..order].iter().enumerate() {
                by_place[usize::from(place) % LANES] = vertex as u8;
            }
            // Twins may come in any order.
            let mut lowest_unlike = LANES;
            for vertex in bits(tied) {
                let place = usize::from(lower[vertex % LANES]) % LANES;
                let leader = usize::from(by_place[place]) % LANES;
                let are_twins = self.differences(vertex % LANES, leader) & !(1 << vertex | 1 << leader) == 0;
                lowest_unlike = lowest_unlike.min(if are_twins { LANES } else { place });
            }
            match by_place.get(lowest_unlike) {
                Some(&vertex) if singled_out < order => hashes[usize::from(vertex) % LANES] ^= 0x5a17,
                _ => return (places, by_place),
            }
            singled_out += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;
    use rand::seq::SliceRandom;

    #[test]
    fn both_paths_relabel_alike_and_merge_isomorphic_planes() {
        ramsey_testkit::or_skip(Avx2::detect());
        let (mut random, mut unmerged) = (ramsey_testkit::seeded(1), 0);
        for _ in 0..3000 {
            let (order, density) = (random.random_range(2..=LANES), random.random::<f64>().powi(2));
            let mut plane =
                || (0..order * (order - 1) / 2).map(|pair| u128::from(random.random_bool(density)) << pair).sum();
            let planes = [plane(), plane(), plane(), plane()];
            let (relabeled, places) = label::<4>(&planes, order, Avx2::detect());
            let (plainly, plain_places) = label::<4>(&planes, order, None);
            assert_eq!((relabeled, &places[..order]), (plainly, &plain_places[..order]));

            let mut shuffled: Places = std::array::from_fn(|vertex| vertex as u8);
            shuffled[..order].shuffle(&mut random);
            let image = portable::relabeled(&planes, order, &shuffled);
            unmerged += u32::from(label::<4>(&image, order, Avx2::detect()).0 != relabeled);
        }
        assert!(unmerged < 30, "{unmerged}");
    }
}
