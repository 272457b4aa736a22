//! The copies of a target that one player could still complete, for the rules that play on those alone.

use crate::model::Model;
use ramsey_rules::matching::for_each_copy;
use ramsey_rules::{Color, Edge, Graph};
use std::ops::ControlFlow;

/// A bit for each pair, by its number. These rules are for at most 16 vertices.
pub type Pairs = u128;

/// A copy that lacks `k` edges has the weight `2^-k`, in these units, and at least one unit.
pub const ONE: u64 = 1 << 40;

pub fn bit(edge: Edge) -> Pairs {
    1 << edge.index()
}

pub fn edges_of(set: Pairs) -> impl Iterator<Item = Edge> {
    Edge::all(16).take((Pairs::BITS - set.leading_zeros()) as usize).filter(move |&edge| set & bit(edge) != 0)
}

#[derive(Clone)]
pub struct Copies {
    /// For each copy, the edges that the player does not have.
    pub lacks: Vec<Pairs>,
    /// Twins or couples, whose copies are dropped. The player gets just one of the two.
    pub pairs: Vec<[Edge; 2]>,
}

impl Copies {
    /// Those of these graphs whose edges all have the color or none.
    pub fn new(model: &Model, graphs: &[Graph], color: Color) -> Copies {
        let (free, mut lacks) = (model.free(), Vec::<Pairs>::new());
        let usable = model.position.coloring().edges(color).iter().chain(free.iter()).collect();
        for graph in graphs {
            _ = for_each_copy(graph, (&usable, model.game().vertices()), u64::MAX, &mut |copy| {
                lacks.push(copy.iter().copied().map(bit).sum());
                ControlFlow::Continue(())
            });
        }
        // Members of a family that differ only in bare vertices give the same copies.
        lacks.sort_unstable();
        lacks.dedup();
        let free: Pairs = free.iter().map(bit).sum();
        lacks.iter_mut().for_each(|copy| *copy &= free);
        Copies { lacks, pairs: Vec::new() }
    }

    pub fn of_target(model: &Model, color: Color) -> Copies {
        Copies::new(model, model.game().target_graphs(color).expect("the rule needs a target that is listed"), color)
    }

    /// The player has the edge.
    pub fn give(&mut self, edge: Edge) {
        let kept = !bit(edge);
        self.lacks.iter_mut().for_each(|lack| *lack &= kept);
    }

    /// The player never gets the edge.
    pub fn deny(&mut self, edge: Edge) {
        let edge = bit(edge);
        self.lacks.retain(|lack| lack & edge == 0);
    }

    pub fn lacked(&self) -> Pairs {
        self.lacks.iter().fold(0, |all, lack| all | lack)
    }

    fn through(&self, edge: Edge) -> impl Iterator<Item = Pairs> {
        let edge = bit(edge);
        self.lacks.iter().copied().filter(move |lack| lack & edge != 0)
    }

    /// The other edges that are lacked by every copy that lacks this one. Some copy must.
    pub fn companions(&self, edge: Edge) -> Pairs {
        self.through(edge).fold(!bit(edge), |common, lack| common & lack)
    }

    pub fn weight(&self) -> u64 {
        self.lacks.iter().copied().map(weight).sum()
    }

    /// The weight of the copies that lack the edge.
    pub fn load(&self, edge: Edge) -> u64 {
        self.through(edge).map(weight).sum()
    }

    /// Pairs two edges that are each other's companions, for as long as there are such.
    pub fn pair_off(&mut self) {
        let twin = |copies: &Copies, edge| {
            edges_of(copies.companions(edge)).find(|&other| copies.companions(other) & bit(edge) != 0)
        };
        while let Some(pair) = edges_of(self.lacked()).find_map(|edge| Some([edge, twin(self, edge)?])) {
            self.deny(pair[0]);
            self.pairs.push(pair);
        }
    }

    /// Takes the couples of the rule `pairing` for pairs, if there are any. Returns the one that is a single edge.
    pub fn couple(&mut self, couples: Vec<[Edge; 2]>) -> Option<Edge> {
        if !couples.is_empty() {
            self.lacks.clear();
        }
        self.pairs.extend(couples.iter().filter(|[one, other]| one != other));
        couples.into_iter().find_map(|[one, other]| (one == other).then_some(one))
    }

    /// If the edge is paired, undoes that pair and gives its other edge.
    pub fn unpair(&mut self, edge: Edge) -> Option<Edge> {
        let pair = self.pairs.remove(self.pairs.iter().position(|pair| pair.contains(&edge))?);
        Some(pair[usize::from(pair[0] == edge)])
    }

    /// A sentence about the pairs that are uncolored, with a space after it, or nothing.
    pub fn pairs_text(&self, model: &Model) -> String {
        let whole = self.pairs.iter().filter(|pair| pair.iter().all(|&edge| model.free().contains(edge)));
        let pairs = Vec::from_iter(whole.map(|&pair| model.real(pair).to_string().replace(' ', "/")));
        if pairs.is_empty() {
            String::new()
        } else {
            format!("Answer one edge of a pair with the other: {}. ", pairs.join(" "))
        }
    }

    /// Each copy by the real edges that it lacks, if they are few enough to read.
    pub fn text(&self, model: &Model) -> Option<String> {
        let set = |&lack: &Pairs| format!("{{{}}}", model.real(edges_of(lack)));
        (self.lacks.len() <= MOST_LISTED).then(|| Vec::from_iter(self.lacks.iter().map(set)).join(" "))
    }

    pub fn bytes(&self) -> usize {
        self.lacks.capacity() * size_of::<Pairs>()
    }
}

/// More ends an export's cases sooner, with longer lists.
const MOST_LISTED: usize = 64;

fn weight(lack: Pairs) -> u64 {
    (ONE >> lack.count_ones().min(63)).max(1)
}
