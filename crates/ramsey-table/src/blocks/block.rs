//! One red graph: which free edge is which bit, and which rows are the same.
//!
//! Every choice made here is part of the indexing that table files depend on.

use super::{Automorphisms, EdgeMasks, MAX_LOW_BITS, VertexMap};
use ramsey_rules::{Color, Edge, EdgeSet, bits};
use std::cmp::Reverse;

/// Each row is tested against the whole group, so a larger one would cost more than it saves.
const MOST_SYMMETRIES: usize = 128;

/// A block has half its free edges as low ones, or up to this many fewer if that lets its group grow.
const LOW_BITS_TO_SPARE: usize = 4;

/// A copy of blue's target among the free edges.
#[derive(Clone, Copy)]
pub(super) struct Copy {
    pub high: u64,
    pub low: u16,
}

/// The layout of the positions that have one red graph.
pub struct Block {
    red: u64,
    /// By bit: the low edges, then the high ones.
    free: Vec<Edge>,
    low_bits: usize,
    /// For each edge by index, its bit as a mask; 0 for a red edge.
    bit_of_edge: [u64; 64],
    pub(super) group_order: usize,
    /// For each high bit, its image under each member of the group.
    images: Vec<u64>,
    /// For each high bit, the copies whose lowest high bit it is; last, those with only low edges.
    pub(super) copies: Vec<Vec<Copy>>,
}

impl Block {
    /// The block of a canonical red graph.
    pub fn new(masks: &EdgeMasks, red: u64, automorphisms: &Automorphisms) -> Block {
        let free_mask = masks.all_edges() & !red;
        let wanted_low_bits = (free_mask.count_ones() as usize).div_ceil(2).min(MAX_LOW_BITS);
        let (group, fixed) =
            group_fixing(masks, automorphisms, free_mask, wanted_low_bits.saturating_sub(LOW_BITS_TO_SPARE));

        let low = low_edges(masks, red, fixed, wanted_low_bits);
        let (low_bits, high): (_, Vec<Edge>) = (low.count_ones() as usize, masks.edges_of(free_mask & !low).collect());
        let free: Vec<Edge> = masks.edges_of(low).chain(high.iter().copied()).collect();

        let mut bit_of_edge = [0; 64];
        free.iter().enumerate().for_each(|(bit, edge)| bit_of_edge[edge.index()] = 1 << bit);
        let images = high
            .iter()
            .flat_map(|&edge| group.iter().map(move |map| bit_of_edge[map.edge(edge).index()] >> low_bits))
            .collect();
        let mut block = Block {
            red,
            free,
            low_bits,
            bit_of_edge,
            group_order: group.len(),
            images,
            copies: vec![Vec::new(); high.len() + 1],
        };
        for &copy in masks.copies(Color::Blue).iter().filter(|&copy| copy & red == 0) {
            let (high, low) = block.split(block.bits_of(copy));
            let lowest = block.high_bits().min(high.trailing_zeros() as usize);
            block.copies[lowest].push(Copy { high, low });
        }
        block
    }

    /// The red graph, as a mask of edges by index.
    pub fn red(&self) -> u64 {
        self.red
    }

    /// The free edges by bit.
    pub fn free(&self) -> &[Edge] {
        &self.free
    }

    /// The number of low edges.
    #[inline]
    pub fn low_bits(&self) -> usize {
        self.low_bits
    }

    /// The number of high edges.
    #[inline]
    pub fn high_bits(&self) -> usize {
        self.free.len() - self.low_bits
    }

    /// The number of rows that one row stands for at most.
    pub fn group_order(&self) -> usize {
        self.group_order
    }

    /// An edge's bit as a mask; 0 for a red edge.
    #[inline]
    pub fn bit_of(&self, edge: Edge) -> u64 {
        self.bit_of_edge[edge.index() % 64]
    }

    /// The bits of a graph that is given as a mask of edges by index.
    pub fn bits_of(&self, graph: u64) -> u64 {
        bits(graph).fold(0, |all, index| all | self.bit_of_edge[index])
    }

    /// A set of bits as its high part, shifted down, and its low part.
    #[inline]
    pub fn split(&self, blue: u64) -> (u64, u16) {
        (blue >> self.low_bits, (blue & ((1 << self.low_bits) - 1)) as u16)
    }

    /// The high part and the low part of each copy of blue's target.
    pub fn blue_copies(&self) -> impl Iterator<Item = (u64, u16)> + '_ {
        self.copies.iter().flatten().map(|copy| (copy.high, copy.low))
    }

    #[inline]
    pub(super) fn images_of(&self, high_bit: usize) -> &[u64] {
        &self.images[high_bit * self.group_order..][..self.group_order]
    }

    /// The high bits of every row that is the same as this one, some more than once.
    #[inline]
    pub fn aliases(&self, high: u64) -> impl Iterator<Item = u64> + '_ {
        (0..self.group_order).map(move |member| match member {
            0 => high,
            _ => bits(high).fold(0, |image, bit| image | self.images[bit * self.group_order + member]),
        })
    }
}

/// Up to `count` of the `eligible` edges. They crowd onto a few vertices with many red edges, so that few copies of
/// a target hold two of them: those make illegal entries.
fn low_edges(masks: &EdgeMasks, red: u64, eligible: u64, count: usize) -> u64 {
    let (red_edges, eligible_edges): (EdgeSet, EdgeSet) =
        (masks.edges_of(red).collect(), masks.edges_of(eligible).collect());
    let mut vertices: Vec<usize> = (0..masks.order()).collect();
    vertices.sort_by_key(|&vertex| {
        Reverse((eligible_edges.neighbors(vertex) != 0, red_edges.neighbors(vertex).count_ones()))
    });
    let crowded =
        Edge::all(masks.order()).map(|pair| 1 << Edge::new(vertices[pair.ends().0], vertices[pair.ends().1]).index());
    crowded.filter(|edge| edge & eligible != 0).take(count).sum()
}

/// Greedily grows a group of automorphisms, the identity first, that fixes at least `least` of the `free` edges.
/// Returns it with the edges that it fixes.
fn group_fixing(masks: &EdgeMasks, automorphisms: &Automorphisms, free: u64, least: usize) -> (Vec<VertexMap>, u64) {
    let fixed_by = |map: &VertexMap| {
        masks.edges_of(free).filter(|&edge| map.edge(edge) == edge).fold(0, |all, edge| all | 1 << edge.index())
    };
    let mut candidates: Vec<(VertexMap, u64)> =
        automorphisms.generators().into_iter().map(|map| (map, fixed_by(&map))).collect();
    let (mut generators, mut group, mut fixed) = (Vec::new(), vec![VertexMap::IDENTITY], free);
    loop {
        candidates
            .retain(|(map, its_fixed)| (fixed & its_fixed).count_ones() as usize >= least && !group.contains(map));
        let Some(best) = (0..candidates.len()).min_by_key(|&index| Reverse((fixed & candidates[index].1).count_ones()))
        else {
            return (group, fixed);
        };
        let (map, its_fixed) = candidates.remove(best);
        generators.push(map);
        match generated(&generators) {
            Some(larger) => (group, fixed) = (larger, fixed & its_fixed),
            None => drop(generators.pop()),
        }
    }
}

/// The group that these generate, unless it is too large.
fn generated(generators: &[VertexMap]) -> Option<Vec<VertexMap>> {
    let (mut group, mut next) = (vec![VertexMap::IDENTITY], 0);
    while let Some(&member) = group.get(next) {
        for product in generators.iter().map(|generator| member.then(generator)) {
            if !group.contains(&product) {
                group.push(product);
            }
        }
        if group.len() > MOST_SYMMETRIES {
            return None;
        }
        next += 1;
    }
    Some(group)
}
