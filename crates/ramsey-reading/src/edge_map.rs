//! Which edge of one position stands for which of another.

use ramsey_rules::{Color, Coloring, Edge, Move};

/// A permutation of the pairs of vertices, and one of the colors. It need not come from one of the vertices.
#[derive(Clone)]
pub struct EdgeMap {
    /// By the number of the pair.
    images: Vec<Edge>,
    colors: [Color; 3],
}

impl EdgeMap {
    pub fn identity(vertices: usize) -> EdgeMap {
        EdgeMap::of_vertices(vertices, |vertex| vertex, Color::ALL)
    }

    pub fn of_vertices(vertices: usize, image: impl Fn(usize) -> usize, colors: [Color; 3]) -> EdgeMap {
        let images = Edge::all(vertices).map(Edge::ends).map(|(u, v)| Edge::new(image(u), image(v)));
        EdgeMap { images: images.collect(), colors }
    }

    pub fn edge(&self, edge: Edge) -> Edge {
        self.images[edge.index()]
    }

    pub fn image(&self, step: Move) -> Move {
        let Move::Color(edge, color) = step else { return step };
        Move::Color(self.edge(edge), self.colors[color.index()])
    }

    pub fn coloring(&self, coloring: &Coloring) -> Coloring {
        coloring.iter().map(|(edge, color)| (self.edge(edge), self.colors[color.index()])).collect()
    }

    /// The edge whose image this is.
    pub fn source_edge(&self, image: Edge) -> Edge {
        let mut pairs = Edge::all(ramsey_rules::MAX_VERTICES).zip(&self.images);
        pairs.find(|&(_, &its)| its == image).expect("the map is a permutation").0
    }

    /// The move whose image this is.
    pub fn source(&self, image: Move) -> Move {
        let Move::Color(edge, color) = image else { return image };
        let color = self.colors.iter().position(|&its| its == color).expect("the map is a permutation");
        Move::Color(self.source_edge(edge), Color::ALL[color])
    }

    /// This map, followed by `next`.
    pub fn then(&self, next: &EdgeMap) -> EdgeMap {
        let images = self.images.iter().map(|&edge| next.edge(edge)).collect();
        EdgeMap { images, colors: self.colors.map(|color| next.colors[color.index()]) }
    }

    /// What went to either of these edges goes to the other.
    pub fn swap_images(&mut self, one: Edge, other: Edge) {
        let sources = [one, other].map(|image| self.source_edge(image).index());
        self.images.swap(sources[0], sources[1]);
    }
}
