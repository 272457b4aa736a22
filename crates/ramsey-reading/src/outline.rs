//! Where each proof of a part begins, and which proofs the part's lists hold.
//!
//! A large certificate has tens of millions of proofs, so the outline is packed into a *tape* of numbers. A record there
//! refers to an earlier one by the distance between them, or by 0 to none, so tapes can be joined end to end.
//!
//! ```text
//! branches = count { move offset distance }       the offset counts from the beginning of the proof around them
//! entry    = offset distance note { colors }      in the list of `forgetting`, two bits for each pair, 32 pairs a number
//! ```

use crate::bytes::Bytes;
use ramsey_certificate::push_number;
use ramsey_check::trace::Branch;
use ramsey_rules::{Color, Coloring, Edge, Move};
use std::collections::BTreeMap;

const PAIRS_IN_A_NUMBER: usize = 32;

/// One proof.
#[derive(Clone, Copy)]
pub struct Node {
    /// Where it begins in the decompressed file.
    pub offset: usize,
    /// Where its branches are on the tape, or 0 if it has none.
    branches: usize,
}

/// A proof that later ones can cite.
pub struct Entry<'a> {
    pub node: Node,
    /// As the checker told it.
    pub note: u128,
    colors: Bytes<'a>,
}

impl Entry<'_> {
    /// Of a position that `forgetting` has remembered.
    pub fn coloring(mut self, pairs: &[Edge]) -> Coloring {
        let mut coloring = Coloring::default();
        for chunk in pairs.chunks(PAIRS_IN_A_NUMBER) {
            let cells = self.colors.wide_number();
            for (place, &pair) in chunk.iter().enumerate() {
                if let Some(color) = (cells >> (2 * place) & 3).checked_sub(1) {
                    coloring.set(pair, Color::ALL[color as usize]);
                }
            }
        }
        coloring
    }
}

pub struct Outline {
    tape: Vec<u8>,
    /// For each entry of each list, where its proof ends in the file, and where it is on the tape.
    lists: BTreeMap<usize, Vec<(usize, usize)>>,
    entries: usize,
    /// The proof of each claim, and whether that is about the position after its one branch.
    pub claims: Vec<(Node, bool)>,
}

impl Default for Outline {
    fn default() -> Outline {
        // No record may be at 0.
        Outline { tape: vec![0], lists: BTreeMap::new(), entries: 0, claims: Vec::new() }
    }
}

impl Outline {
    pub fn bytes(&self) -> usize {
        self.tape.len() + self.entries * size_of::<(usize, usize)>()
    }

    fn write(&mut self, number: usize) {
        push_number(&mut self.tape, number as u128);
    }

    fn write_distance(&mut self, record: usize, to: Node) {
        self.write(if to.branches == 0 { 0 } else { record - to.branches });
    }

    fn read_node(tape: &mut Bytes, record: usize, from_offset: usize) -> Node {
        let (offset, distance) = (from_offset + tape.number(), tape.number());
        Node { offset, branches: if distance == 0 { 0 } else { record - distance } }
    }

    pub fn add_node(&mut self, offset: usize, branches: &[(Branch, Node)]) -> Node {
        if branches.is_empty() {
            return Node { offset, branches: 0 };
        }
        let record = self.tape.len();
        self.write(branches.len());
        for &(branch, node) in branches {
            self.write(if let Branch::Edge(pair, color) = branch { 1 + 3 * pair + color } else { 0 });
            self.write(node.offset - offset);
            self.write_distance(record, node);
        }
        Node { offset, branches: record }
    }

    /// The proofs right within this one, each after its move. One that follows no move has `Stop`.
    pub fn branches<'a>(&'a self, node: Node, pairs: &'a [Edge]) -> impl Iterator<Item = (Move, Node)> + 'a {
        let mut tape = Bytes::new(&self.tape, node.branches);
        (0..tape.number()).map(move |_| {
            let step = tape.number().checked_sub(1).map(|code| Move::Color(pairs[code / 3], Color::ALL[code % 3]));
            (step.unwrap_or(Move::Stop), Outline::read_node(&mut tape, node.branches, node.offset))
        })
    }

    pub fn add_entry(&mut self, (list, end): (usize, usize), node: Node, note: u128) {
        let record = self.tape.len();
        self.lists.entry(list).or_default().push((end, record));
        self.entries += 1;
        self.write(node.offset);
        self.write_distance(record, node);
        push_number(&mut self.tape, note);
    }

    /// Follows an entry of `forgetting`. The rows are each vertex's neighbors in each color.
    pub fn add_coloring(&mut self, rows: &[[u32; 26]; 3], pairs: &[Edge]) {
        let cell =
            |(u, v): (usize, usize)| (rows[0][v] >> u & 1) + 2 * (rows[1][v] >> u & 1) + 3 * (rows[2][v] >> u & 1);
        for chunk in pairs.chunks(PAIRS_IN_A_NUMBER) {
            let cells = chunk.iter().rfold(0, |cells, pair| cells << 2 | u64::from(cell(pair.ends())));
            push_number(&mut self.tape, cells);
        }
    }

    /// The entry that is `distance` before the latest of a list, for a proof at this offset of the file.
    pub fn entry(&self, list: usize, offset: usize, distance: usize) -> Entry<'_> {
        let entries = &self.lists[&list];
        let (_, record) = entries[entries.partition_point(|&(end, _)| end <= offset) - 1 - distance];
        let mut tape = Bytes::new(&self.tape, record);
        Entry { node: Outline::read_node(&mut tape, record, 0), note: tape.wide_number(), colors: tape }
    }

    /// Takes in the outline of another section. They may come in any order, until [`Outline::sort`].
    pub fn append(&mut self, other: Outline) {
        let shift = self.tape.len();
        self.tape.extend(other.tape);
        self.entries += other.entries;
        for (list, entries) in other.lists {
            self.lists.entry(list).or_default().extend(entries.into_iter().map(|(end, record)| (end, record + shift)));
        }
        let shifted =
            |node: Node| Node { branches: if node.branches == 0 { 0 } else { node.branches + shift }, ..node };
        self.claims.extend(other.claims.into_iter().map(|(node, after_a_move)| (shifted(node), after_a_move)));
    }

    /// Proofs that end together are of one section, and so keep their order.
    pub fn sort(&mut self) {
        self.lists.values_mut().for_each(|entries| entries.sort_unstable());
    }
}
