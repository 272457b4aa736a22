//! A normal form for small sparse colored graphs, at one byte an edge.
//!
//! Vertices get a hash of their surroundings, and are then numbered depth first, one component after another, with ties
//! broken by that hash. There is no backtracking, so a class may have more than one form. That costs time and nothing
//! else, since a form is the relabeled graph itself.

use ramsey_rules::bits;

/// The most vertices of a graph that has a form.
pub const CAPACITY: usize = 32;
/// The label of a vertex that has no edge.
pub const ISOLATED: u8 = u8::MAX;
/// More tell more vertices apart, and take longer.
const REFINEMENTS: usize = 4;
/// In an edge's byte: it is the first whose higher end is a new vertex.
const NEXT_VERTEX: u8 = 1 << 7;

/// A colored edge, whose ends need not have letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub ends: [u8; 2],
    pub color: u8,
}

impl Link {
    #[inline(always)]
    pub fn ends(self) -> [usize; 2] {
        self.ends.map(|end| usize::from(end) % CAPACITY)
    }
}

/// One more than the highest vertex.
pub fn order_of(links: &[Link]) -> usize {
    links.iter().flat_map(|link| link.ends()).max().map_or(0, |last| last + 1)
}

/// Writes the form of a graph to `form`, and returns each vertex's label in it. No byte is 0.
pub fn normal_form(links: &[Link], form: &mut Vec<u8>) -> [u8; CAPACITY] {
    let (mut hashes, mut waiting) = ([1u16; CAPACITY], 0u32);
    let mut rows = [0u32; CAPACITY];
    // For each vertex, two bits for each neighbor: the color plus 1.
    let mut colors = [0u64; CAPACITY];
    for link in links {
        let [u, v] = link.ends();
        for (u, v) in [(u, v), (v, u)] {
            rows[u] |= 1 << v;
            colors[u] |= u64::from(link.color + 1) << (2 * v);
            waiting |= 1 << u;
        }
    }
    for _ in 0..REFINEMENTS {
        let mut sums = hashes;
        for link in links {
            let ([u, v], weight) = (link.ends(), [0x6f4b, 0xa3d9, 0x35e7, 0][usize::from(link.color & 3)]);
            sums[u] = sums[u].wrapping_add(hashes[v].wrapping_mul(weight));
            sums[v] = sums[v].wrapping_add(hashes[u].wrapping_mul(weight));
        }
        hashes = sums.map(|sum| (sum ^ sum >> 7).wrapping_mul(0x9e35)).map(|mixed| mixed ^ mixed >> 9);
    }
    form.clear();
    // As `colors`, by the labels of the neighbors that have one.
    let (mut earlier, mut labels, mut reached, mut label) = ([0u64; CAPACITY], [ISOLATED; CAPACITY], 0, 0);
    while waiting != 0 {
        let rank = |vertex: usize| u128::from(earlier[vertex]) << 32 | u128::from(hashes[vertex]) << 8 | vertex as u128;
        let among = if reached & waiting == 0 { waiting } else { reached & waiting };
        let next = bits(among).fold(0, |best, vertex| best.max(rank(vertex % CAPACITY))) as usize % CAPACITY;
        let (mut rest, mut flag) = (earlier[next], NEXT_VERTEX);
        while rest != 0 {
            let low = rest.trailing_zeros() / 2;
            form.push(std::mem::take(&mut flag) | ((rest >> (2 * low) & 3) << 5) as u8 | low as u8);
            rest &= !(3 << (2 * low));
        }
        (labels[next], waiting, reached) = (label, waiting & !(1 << next), reached | rows[next]);
        for neighbor in bits(rows[next] & waiting) {
            earlier[neighbor % CAPACITY] |= (colors[next] >> (2 * neighbor) & 3) << (2 * label);
        }
        label += 1;
    }
    labels
}

/// The graph of a form, which ends at its first 0.
pub fn links_of(form: impl IntoIterator<Item = u8>) -> impl Iterator<Item = Link> {
    let mut order = 0;
    form.into_iter().take_while(|&byte| byte != 0).map(move |byte| {
        let low = byte & 31;
        if byte & NEXT_VERTEX != 0 {
            // The first edge of a component has two new ends.
            order = order.max(low + 1) + 1;
        }
        Link { ends: [low, order - 1], color: (byte >> 5 & 3) - 1 }
    })
}
