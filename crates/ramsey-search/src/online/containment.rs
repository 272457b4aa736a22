//! Whether a graph is part of a member of a family, and how many edges it lacks.

use super::form::CAPACITY;
use ramsey_rules::{Members, bits};

/// For each vertex, a bit for each neighbor.
pub type Rows = [u32; CAPACITY];

/// A listed member.
struct Host {
    rows: Rows,
    outline: Outline,
}

/// What is quickly seen of a graph, without its isolated vertices.
struct Outline {
    vertices: u32,
    edges: u32,
    /// Highest first.
    degrees: [u32; CAPACITY],
    components: Vec<u32>,
}

impl Outline {
    fn of(rows: &Rows) -> Outline {
        let (vertices, mut degrees) = (rows.iter().fold(0, |all, row| all | row), rows.map(u32::count_ones));
        degrees.sort_unstable_by(|one, other| other.cmp(one));
        let (mut components, mut rest) = (Vec::new(), vertices);
        while rest != 0 {
            let (mut component, mut grown) = (0, 1 << rest.trailing_zeros());
            while grown != component {
                (component, grown) = (grown, bits(grown).fold(grown, |all, vertex| all | rows[vertex]));
            }
            components.push(component);
            rest &= !component;
        }
        Outline { vertices, edges: degrees.iter().sum::<u32>() / 2, degrees, components }
    }

    fn order(&self) -> u32 {
        self.vertices.count_ones()
    }

    fn is_forest(&self) -> bool {
        self.edges + self.components.len() as u32 == self.order()
    }

    fn is_disjoint_paths(&self) -> bool {
        self.degrees[0] <= 2 && self.is_forest()
    }

    fn is_path_or_cycle(&self) -> bool {
        self.degrees[0] <= 2 && self.components.len() == 1
    }
}

/// The members of one color's family.
pub struct Containment {
    /// Fewest edges first.
    hosts: Vec<Host>,
    members: Members,
}

impl Containment {
    pub fn new(members: &Members) -> Containment {
        let host = |edges: &ramsey_rules::EdgeSet| {
            let rows = std::array::from_fn(|v| if v < ramsey_rules::MAX_VERTICES { edges.neighbors(v) } else { 0 });
            Host { rows, outline: Outline::of(&rows) }
        };
        let mut hosts: Vec<Host> = members.graphs.iter().map(|target| host(target.graph().edges())).collect();
        hosts.sort_by_key(|host| host.outline.edges);
        Containment { hosts, members: members.clone() }
    }

    /// The edges of the largest member, if there is a largest.
    pub fn most_edges(&self) -> Option<usize> {
        let listed = self.hosts.last().map_or(0, |host| host.outline.edges as usize);
        (!self.members.odd_cycles).then(|| listed.max(self.members.trees_of_order.map_or(0, |order| order - 1)))
    }

    /// The fewest edges whose adding, with any new vertices, turns the graph into a member and nothing more.
    pub fn missing(&self, rows: &Rows) -> Option<u32> {
        let part = Outline::of(rows);
        let listed = self.hosts.iter().find(|host| host.holds(rows, &part)).map(|host| host.outline.edges);
        let (order, members) = (part.order(), &self.members);
        let cycle = match (members.odd_cycles, members.even_cycles) {
            (false, _) => None,
            (_, even) if part.is_disjoint_paths() => Some(order.max(3) | u32::from(!even)),
            (_, even) => (part.is_path_or_cycle() && (even || order % 2 == 1)).then_some(order),
        };
        let tree = members.trees_of_order.map(|all| all as u32).filter(|&all| order <= all && part.is_forest());
        [listed, cycle, tree.map(|all| all - 1)].into_iter().flatten().min().map(|edges| edges - part.edges)
    }
}

impl Host {
    fn holds(&self, rows: &Rows, part: &Outline) -> bool {
        let whole = &self.outline;
        let embeds = |vertices| self.embeds(rows, vertices, 0, &mut [0; CAPACITY], whole.vertices);
        part.degrees.iter().zip(&whole.degrees).all(|(own, most)| own <= most)
            // The other tests would try every order of the components.
            && (whole.is_path_or_cycle() && part.is_disjoint_paths()
                || part.components.iter().all(|&component| embeds(component)) && embeds(part.vertices))
    }

    fn embeds(&self, rows: &Rows, waiting: u32, placed: u32, images: &mut [u8; CAPACITY], unused: u32) -> bool {
        let Some(next) = bits(waiting).max_by_key(|&v| ((rows[v] & placed).count_ones(), rows[v].count_ones())) else {
            return true;
        };
        let fitting = bits(rows[next] & placed).fold(unused, |set, v| set & self.rows[usize::from(images[v])]);
        let mut tried = 0u32;
        bits(fitting).any(|image| {
            // A twin of an image that has failed would fail too.
            let is_twin = |other: usize| self.rows[other] & !(1 << image) == self.rows[image] & !(1 << other);
            if self.rows[image].count_ones() < rows[next].count_ones() || bits(tried).any(is_twin) {
                return false;
            }
            (images[next], tried) = (image as u8, tried | 1 << image);
            self.embeds(rows, waiting & !(1 << next), placed | 1 << next, images, unused & !(1 << image))
        })
    }
}
