//! The labeling in plain loops, for any processor.

use super::{Hashes, LANES, Matrix, Places, Planes, Ranking, WEIGHTS};
use ramsey_rules::Edge;
use ramsey_rules::symmetry::refinement;

struct Weights {
    rows: [Hashes; LANES],
    order: usize,
}

pub fn label(planes: &Planes, order: usize) -> (Planes, Places) {
    let mut rows = [[0u16; LANES]; LANES];
    for (plane, weight) in planes.iter().zip(WEIGHTS) {
        for_each_pair(*plane, order, |u, v| {
            rows[u][v] = rows[u][v].wrapping_add(weight);
            rows[v][u] = rows[u][v];
        });
    }
    let (places, _) = Weights { rows, order }.places(order);
    (relabeled(planes, order, &places), places)
}

pub fn relabeled(planes: &Planes, order: usize, places: &Places) -> Planes {
    planes.map(|plane| {
        let mut image = 0;
        for_each_pair(plane, order, |u, v| image |= 1 << Edge::new(places[u].into(), places[v].into()).index());
        image
    })
}

fn for_each_pair(mut plane: u128, order: usize, mut visit: impl FnMut(usize, usize)) {
    for v in 1..order {
        ramsey_rules::bits(plane as u32 & ((1 << v) - 1)).for_each(|u| visit(u, v));
        plane >>= v;
    }
}

impl Matrix for Weights {
    fn refined(&self, hashes: &Hashes) -> Hashes {
        refinement::refined(&self.rows[..self.order], hashes)
    }

    fn ranked(&self, hashes: &Hashes) -> Ranking {
        let mut ranking = Ranking { lower: [0; LANES], places: [0; LANES], tied: 0 };
        for (vertex, &own) in hashes[..self.order].iter().enumerate() {
            let lower = hashes[..self.order].iter().filter(|&&other| (other as i16) < own as i16).count() as u8;
            let equal = hashes[..vertex].iter().filter(|&&other| other == own).count() as u8;
            (ranking.lower[vertex], ranking.places[vertex]) = (lower, lower + equal);
            ranking.tied |= u16::from(equal > 0 && self.rows[vertex] != [0; LANES]) << vertex;
        }
        ranking
    }

    fn differences(&self, u: usize, v: usize) -> u16 {
        (0..LANES).map(|vertex| u16::from(self.rows[u][vertex] != self.rows[v][vertex]) << vertex).sum()
    }
}
