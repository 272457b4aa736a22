//! The automorphism group of a graph, without listing it.
//!
//! Twins are vertices with the same neighbors but for each other. Every automorphism is, in just one way, a
//! shuffle within the classes of twins after an *outer* automorphism, which keeps each class in rising order.

use super::matrix::{COLOR_WEIGHTS, IDENTITY, MAX_LANES, Matrix};
use super::search::{are_twins, refine};
use crate::{Edge, EdgeSet};

/// A permutation of at most `N` vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexMap<const N: usize>([u8; N]);

impl<const N: usize> VertexMap<N> {
    /// Moves no vertex.
    pub const IDENTITY: Self = VertexMap(*IDENTITY.first_chunk().expect("no graph has more vertices"));

    fn swap(u: usize, v: usize) -> Self {
        let mut map = Self::IDENTITY;
        map.0.swap(u, v);
        map
    }

    #[inline]
    fn vertex(&self, vertex: usize) -> usize {
        self.0[vertex].into()
    }

    /// Where an edge goes.
    #[inline]
    pub fn edge(&self, edge: Edge) -> Edge {
        Edge::new(self.vertex(edge.ends().0), self.vertex(edge.ends().1))
    }

    /// This permutation, followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        VertexMap(self.0.map(|image| next.0[usize::from(image)]))
    }
}

/// The automorphisms of a graph with at most `N` vertices.
pub struct Automorphisms<const N: usize> {
    /// The classes of twins, each in rising order. Lone vertices are among them.
    twins: Vec<Vec<usize>>,
    /// In lexicographic order, on which the layout of tables depends. So the identity is first.
    outer: Vec<VertexMap<N>>,
}

impl<const N: usize> Automorphisms<N> {
    /// Those of a graph on `order` vertices, unless listing the outer ones takes more than `most_steps`.
    pub fn find(edges: &EdgeSet, order: usize, mut most_steps: u64) -> Option<Self> {
        let mut matrix = Matrix::new(order);
        edges.iter().for_each(|edge| matrix.set(edge, COLOR_WEIGHTS[0]));
        let ranks = refine(&matrix, matrix.first_ranks::<MAX_LANES>());
        let mut twins: Vec<Vec<usize>> = Vec::new();
        for vertex in 0..order {
            let is_twin =
                |other: usize| ranks[other] == ranks[vertex] && are_twins::<MAX_LANES>(&matrix, other, vertex);
            match twins.iter_mut().find(|class| is_twin(class[0])) {
                Some(class) => class.push(vertex),
                None => twins.push(vec![vertex]),
            }
        }
        let mut group = Automorphisms { twins, outer: Vec::new() };
        group.extend(edges, &ranks, &mut Vec::new(), &mut most_steps).map(|()| group)
    }

    /// `images` gives the class to which each of the first classes goes.
    fn extend(&mut self, edges: &EdgeSet, ranks: &[u16], images: &mut Vec<usize>, steps_left: &mut u64) -> Option<()> {
        *steps_left = steps_left.checked_sub(1)?;
        let class = images.len();
        if class == self.twins.len() {
            let mut map = VertexMap::IDENTITY;
            for (members, &image) in self.twins.iter().zip(images.iter()) {
                members.iter().zip(&self.twins[image]).for_each(|(&from, &to)| map.0[from] = to as u8);
            }
            self.outer.push(map);
            return Some(());
        }
        for image in 0..self.twins.len() {
            let twins = &self.twins;
            let shape = |class: usize| (twins[class].len(), ranks[twins[class][0]]);
            // With the class itself, this asks whether its members are joined to each other.
            let joined =
                |one: usize, other: usize| edges.neighbors(twins[one][0]) >> twins[other][twins[other].len() - 1] & 1;
            let fits = |(earlier, &its_image): (usize, &usize)| {
                its_image != image && joined(class, earlier) == joined(image, its_image)
            };
            if shape(class) == shape(image)
                && joined(class, class) == joined(image, image)
                && images.iter().enumerate().all(fits)
            {
                images.push(image);
                self.extend(edges, ranks, images, steps_left)?;
                images.pop();
            }
        }
        Some(())
    }

    /// How many there are.
    pub fn order(&self) -> u128 {
        self.twins.iter().map(|class| factorial(class.len())).product::<u128>() * self.outer.len() as u128
    }

    /// Enough to generate the group: the swaps of neighboring twins, then the outer automorphisms.
    pub fn generators(&self) -> Vec<VertexMap<N>> {
        let swaps = self.twins.iter().flat_map(|class| class.windows(2).map(|pair| VertexMap::swap(pair[0], pair[1])));
        swaps.chain(self.outer[1..].iter().copied()).collect()
    }

    /// One automorphism from each set that shuffles of twins make conjugate, with the size of that set. They stand for
    /// the whole group in a sum such as Burnside's. A complete graph has one for each partition of its order.
    pub fn representatives(&self) -> impl Iterator<Item = (VertexMap<N>, u128)> {
        self.outer.iter().flat_map(|outer| self.representatives_over(outer))
    }

    /// Where `outer` moves `L` classes of `s` twins in a ring, all that matters is the cycle type that a class has after
    /// one trip around it, and `(s!)^L / z` shuffles give a type whose centralizer has order `z`.
    fn representatives_over(&self, outer: &VertexMap<N>) -> Vec<(VertexMap<N>, u128)> {
        let (mut found, mut visited) = (vec![(*outer, 1)], 0u32);
        for class in self.twins.iter().filter(|class| class.len() > 1) {
            let (mut leader, mut trip) = (class[0], 0);
            while visited >> leader & 1 == 0 {
                visited |= 1 << leader;
                (leader, trip) = (outer.vertex(leader), trip + 1);
            }
            if trip == 0 {
                continue;
            }
            let of_type = |lengths: Vec<usize>| {
                let (mut shuffle, mut rest) = (VertexMap::IDENTITY, &class[..]);
                for &length in &lengths {
                    (0..length).for_each(|place| shuffle.0[rest[place]] = rest[(place + 1) % length] as u8);
                    rest = &rest[length..];
                }
                (shuffle, factorial(class.len()).pow(trip) / centralizer_order(&lengths))
            };
            let types: Vec<_> = partitions(class.len(), class.len()).into_iter().map(of_type).collect();
            let with_each_type = |(map, weight): (VertexMap<N>, u128)| {
                types.iter().map(move |(shuffle, count)| (map.then(shuffle), weight * count))
            };
            found = found.into_iter().flat_map(with_each_type).collect();
        }
        found
    }
}

fn factorial(number: usize) -> u128 {
    (1..=number as u128).product()
}

/// The partitions of `total` into parts of at most `largest`, each in falling order.
fn partitions(total: usize, largest: usize) -> Vec<Vec<usize>> {
    if total == 0 {
        return vec![Vec::new()];
    }
    let beginning_with =
        |first: usize| partitions(total - first, first).into_iter().map(move |rest| [vec![first], rest].concat());
    (1..=largest.min(total)).flat_map(beginning_with).collect()
}

/// The number of permutations that commute with one whose cycles have these lengths.
fn centralizer_order(lengths: &[usize]) -> u128 {
    let repeats = lengths.chunk_by(|one, next| one == next);
    repeats.map(|equal| (equal[0] as u128).pow(equal.len() as u32) * factorial(equal.len())).product()
}
