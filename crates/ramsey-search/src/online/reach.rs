//! How far one color is from its target, through each pair of vertices.
//!
//! The *cost* of a copy of the target is the number of its edges that the color lacks; it may use new vertices. The
//! color's *need* is the least cost, and its *reach* at a pair is the least cost of a copy that uses the pair. The other
//! colors are ignored, so both depend on the class of one plain graph, and are worked out once for each.

use super::containment::{Containment, Rows};
use super::form::{CAPACITY, Link, links_of, normal_form, order_of};
use crate::abdada::Halt;
use ramsey_rules::Members;
use ramsey_run::Budget;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The cost where there is no copy, and in place of any higher one.
pub const NEVER: u8 = 200;
/// Up to here a graph's parts are listed. A larger target has too many, and they are reached by deleting edges.
const MOST_LISTED_EDGES: usize = 6;

/// The reach of a graph in normal form. The last row and column stand for new vertices, and their common cell for two.
struct Shape {
    need: u8,
    side: usize,
    costs: Box<[u8]>,
}

/// The reach of a labeled graph.
#[derive(Clone)]
pub struct Reach {
    shape: Arc<Shape>,
    places: [u8; CAPACITY],
}

impl Reach {
    #[inline(always)]
    pub fn need(&self) -> usize {
        self.shape.need.into()
    }

    #[inline(always)]
    pub fn at(&self, [u, v]: [usize; 2]) -> usize {
        let place = |vertex: usize| usize::from(self.places[vertex % CAPACITY]);
        self.shape.costs[place(u) * self.shape.side + place(v)].into()
    }
}

impl Shape {
    fn unreachable(order: usize) -> Shape {
        let side = order + 1;
        Shape { need: NEVER, side, costs: vec![NEVER; side * side].into() }
    }

    /// Includes the copies of a part of the graph.
    fn include(&mut self, part: &Reach) {
        let (places, side) = (&part.places[..self.side], part.shape.side);
        for (row, &place) in self.costs.chunks_mut(self.side).zip(places) {
            let costs = &part.shape.costs[usize::from(place) * side..][..side];
            row.iter_mut().zip(places).for_each(|(cost, &place)| *cost = costs[usize::from(place)].min(*cost));
        }
        self.need = self.need.min(part.shape.need);
    }
}

/// Which copies count.
#[derive(Clone, Copy)]
enum Copies {
    All,
    /// Those that use every edge of the graph.
    Covering,
}

/// The shapes met so far, for one family.
pub struct Shapes {
    containment: Containment,
    known: [FxHashMap<Box<[u8]>, Arc<Shape>>; 2],
    form: Vec<u8>,
    bytes: usize,
    most_bytes: usize,
}

impl Shapes {
    /// It forgets all when it holds more than `most_bytes`.
    pub fn new(members: &Members, most_bytes: usize) -> Shapes {
        let (known, form, bytes) = Default::default();
        Shapes { containment: Containment::new(members), known, form, bytes, most_bytes }
    }

    /// For links of color 0 that leave two vertices unused.
    pub fn reach(&mut self, links: &[Link], budget: &Budget) -> Result<Reach, Halt> {
        self.find(links, Copies::All, budget)
    }

    fn find(&mut self, links: &[Link], copies: Copies, budget: &Budget) -> Result<Reach, Halt> {
        let labels = normal_form(links, &mut self.form);
        let shape = match self.known[copies as usize].get(&self.form[..]) {
            Some(shape) => shape.clone(),
            None => self.add(copies, budget)?,
        };
        Ok(Reach { places: labels.map(|label| label.min(shape.side as u8 - 1)), shape })
    }

    #[cold]
    fn add(&mut self, copies: Copies, budget: &Budget) -> Result<Arc<Shape>, Halt> {
        let form: Box<[u8]> = self.form[..].into();
        let links: Vec<Link> = links_of(form.iter().copied()).collect();
        budget.poll().map_err(|_| Halt::Stop)?;
        let shape = match copies {
            Copies::Covering => self.covering(&links),
            Copies::All if self.containment.most_edges().is_some_and(|edges| edges <= MOST_LISTED_EDGES) => {
                let mut shape = Shape::unreachable(order_of(&links));
                self.include_parts(&mut shape, &mut Vec::new(), &links, budget)?;
                shape
            }
            Copies::All => {
                let mut shape = self.covering(&links);
                for deleted in 0..links.len() {
                    let rest = [&links[..deleted], &links[deleted + 1..]].concat();
                    shape.include(&self.find(&rest, Copies::All, budget)?);
                }
                shape
            }
        };
        self.bytes += shape.costs.len() + form.len() + 200;
        if self.bytes > self.most_bytes {
            (self.known, self.bytes) = Default::default();
        }
        let shape = Arc::new(shape);
        self.known[copies as usize].insert(form, shape.clone());
        Ok(shape)
    }

    /// Includes the copies that use all of `part` and some of `rest`.
    fn include_parts(
        &mut self,
        shape: &mut Shape,
        part: &mut Vec<Link>,
        rest: &[Link],
        budget: &Budget,
    ) -> Result<(), Halt> {
        let reach = self.find(part, Copies::Covering, budget)?;
        shape.include(&reach);
        for (index, &link) in rest.iter().enumerate().filter(|(_, link)| reach.at(link.ends()) < NEVER.into()) {
            part.push(link);
            self.include_parts(shape, part, &rest[index + 1..], budget)?;
            part.pop();
        }
        Ok(())
    }

    fn covering(&self, links: &[Link]) -> Shape {
        let joined = |mut rows: Rows, [u, v]: [usize; 2]| {
            (rows[u], rows[v]) = (rows[u] | 1 << v, rows[v] | 1 << u);
            rows
        };
        let rows = links.iter().fold([0; CAPACITY], |rows, link| joined(rows, link.ends()));
        let mut shape = Shape::unreachable(order_of(links));
        let Some(need) = self.containment.missing(&rows) else { return shape };
        let capped = |cost: u32| cost.min(NEVER.into()) as u8;
        shape.need = capped(need);
        let (side, new) = (shape.side, shape.side - 1);
        for [u, v] in (1..side).flat_map(|v| (0..v).map(move |u| [u, v])).chain([[new, side]]) {
            if let Some(missing) = self.containment.missing(&joined(rows, [u, v])) {
                let (cost, v) = (capped(missing + (!rows[u] >> v & 1)), v.min(new));
                (shape.costs[u * side + v], shape.costs[v * side + u]) = (cost, cost);
            }
        }
        shape
    }
}
