//! The need and the reach of a color: the fewest edges that it lacks of any copy of its target, and of one through a
//! given pair.
//!
//! The edges that a color has of a copy are a *part* of its graph, and lack as many as the smallest member around them
//! has more. That ignores the other colors and the board, and so is never too high. It is worked out once for each
//! graph, after a relabeling that only serves to meet the same graph more often.

use std::collections::HashMap;
use std::sync::Arc;

use super::family::{Family, size};
use super::position::{CAPACITY, Rows, edges, join, touched};
use crate::cancel::Cancellation;
use crate::error::Result;
use crate::game::{bit, members, pairs};

/// Where there is no copy.
const FAR: u8 = u8::MAX;
/// Up to here a graph's parts are listed. A larger target has too many, and they are reached by deleting edges.
const MOST_LISTED_EDGES: usize = 6;

/// The vertex `new` stands for all from there on, and the pair of it with itself for two of them.
struct Table {
    need: u8,
    new: usize,
    costs: Vec<u8>,
}

impl Table {
    fn far(new: usize) -> Table {
        Table { need: FAR, new, costs: vec![FAR; (new + 1) * (new + 1)] }
    }

    fn lower(&mut self, (u, v): (usize, usize), cost: usize) {
        let (u, v, cost) = (u.min(self.new), v.min(self.new), cost.min(FAR.into()) as u8);
        for cell in [u * (self.new + 1) + v, v * (self.new + 1) + u] {
            self.costs[cell] = self.costs[cell].min(cost);
        }
        self.need = self.need.min(cost);
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        pairs(self.new + 1).chain([(self.new, self.new + 1)])
    }

    fn include(&mut self, other: &Reach) {
        self.pairs().for_each(|pair| self.lower(pair, other.at(pair)));
    }
}

#[derive(Clone)]
pub struct Reach {
    table: Arc<Table>,
    /// Each vertex's place in the table.
    places: [u8; CAPACITY],
}

impl Reach {
    pub fn need(&self) -> usize {
        self.table.need.into()
    }

    pub fn at(&self, (u, v): (usize, usize)) -> usize {
        self.table.costs[usize::from(self.places[u]) * (self.table.new + 1) + usize::from(self.places[v])].into()
    }
}

/// The tables met so far, for one family.
pub struct Reaches<'a> {
    family: &'a Family,
    /// By a graph's edges, and whether only copies that use them all count.
    known: HashMap<Vec<u8>, Arc<Table>>,
    key: Vec<u8>,
    bytes: usize,
    most_bytes: usize,
}

impl<'a> Reaches<'a> {
    pub fn new(family: &'a Family, most_bytes: usize) -> Self {
        Reaches { family, known: HashMap::new(), key: Vec::new(), bytes: 0, most_bytes }
    }

    pub fn of(&mut self, graph: &Rows, cancellation: &Cancellation) -> Result<Reach> {
        self.find(graph, false, cancellation)
    }

    fn find(&mut self, graph: &Rows, uses_all: bool, cancellation: &Cancellation) -> Result<Reach> {
        cancellation.try_tick()?;
        let (places, order) = (relabeling(graph), touched(graph).count_ones() as usize);
        let mut relabeled = Rows::default();
        edges(graph).for_each(|(u, v)| join(&mut relabeled, places[u].into(), places[v].into()));
        self.key.clear();
        self.key.push(uses_all.into());
        relabeled[..order].iter().for_each(|row| self.key.extend(row.to_le_bytes()));
        if let Some(table) = self.known.get(&self.key) {
            return Ok(Reach { table: table.clone(), places });
        }
        let (key, mut table) = (self.key.clone(), Table::far(order));
        if uses_all {
            self.include_whole(&mut table, &relabeled, cancellation)?;
        } else if self.family.most_edges() <= MOST_LISTED_EDGES {
            self.include_parts(&mut table, Rows::default(), &Vec::from_iter(edges(&relabeled)), cancellation)?;
        } else {
            self.include_whole(&mut table, &relabeled, cancellation)?;
            for (u, v) in edges(&relabeled) {
                let mut rest = relabeled;
                (rest[u], rest[v]) = (rest[u] & !bit(v), rest[v] & !bit(u));
                table.include(&self.find(&rest, false, cancellation)?);
            }
        }
        self.bytes += table.costs.len() + key.len() + 200;
        if self.bytes > self.most_bytes {
            (self.known, self.bytes) = Default::default();
        }
        let table = Arc::new(table);
        self.known.insert(key, table.clone());
        Ok(Reach { table, places })
    }

    /// Includes the copies that use all of the graph.
    fn include_whole(&self, table: &mut Table, graph: &Rows, cancellation: &Cancellation) -> Result<()> {
        if self.family.smallest_around(graph, cancellation)?.is_some() {
            for (u, v) in table.pairs() {
                let mut more = *graph;
                join(&mut more, u, v);
                let member = self.family.smallest_around(&more, cancellation)?;
                member.inspect(|edges| table.lower((u, v), edges - size(graph)));
            }
        }
        Ok(())
    }

    /// Includes the copies that use all of `part` and some of `rest`.
    fn include_parts(
        &mut self,
        table: &mut Table,
        part: Rows,
        rest: &[(usize, usize)],
        cancellation: &Cancellation,
    ) -> Result<()> {
        let reach = self.find(&part, true, cancellation)?;
        table.include(&reach);
        for (index, &(u, v)) in rest.iter().enumerate().filter(|&(_, &edge)| reach.at(edge) < FAR.into()) {
            let mut more = part;
            join(&mut more, u, v);
            self.include_parts(table, more, &rest[index + 1..], cancellation)?;
        }
        Ok(())
    }
}

/// Numbers the vertices that have an edge from 0, and gives the others the next number. Any such numbering is right.
/// This one goes depth first, by a hash of each vertex's surroundings.
fn relabeling(graph: &Rows) -> [u8; CAPACITY] {
    let (mut waiting, mut ranks) = (touched(graph), graph.map(|row| u64::from(row.count_ones())));
    for _ in 0..2 {
        let before = ranks;
        for v in members(waiting) {
            let sum = members(graph[v]).fold(before[v] * 1021, |sum, u| sum + (before[u].pow(2) >> 1 ^ before[u]));
            ranks[v] = sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        }
    }
    let mut places = [waiting.count_ones() as u8; CAPACITY];
    for place in 0..places[0] {
        let next = members(waiting).fold(0, |best, v| best.max(ranks[v] << 5 | v as u64)) as usize % CAPACITY;
        (places[next], waiting) = (place, waiting & !bit(next));
        members(graph[next]).for_each(|v| ranks[v] |= 1 << (24 + place));
    }
    places
}
