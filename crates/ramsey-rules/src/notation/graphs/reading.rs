//! An account of how a text was read, so that a user can see a misunderstanding.

use crate::Graph;
use crate::edge::vertex_letter;
use crate::error::quoted;
use std::fmt;

/// How a graph or a set of edges was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// How it was written.
    pub form: Form,
    /// The number of vertices. For a color's edges, the board's.
    pub vertices: usize,
    /// The number of edges.
    pub edges: usize,
    /// The text's names for A, B, C… Empty if it used those letters, or numbers from 0.
    pub names: Vec<String>,
    /// What was passed over or could have been read otherwise.
    pub notes: Vec<Note>,
}

impl Reading {
    pub(super) fn of(graph: &Graph, form: Form) -> Reading {
        Reading { form, vertices: graph.order(), edges: graph.edges().len(), names: Vec::new(), notes: Vec::new() }
    }
}

/// A way to write a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Such as `K3x4`.
    Name,
    /// nauty's form for dense graphs.
    Graph6,
    /// nauty's form for sparse graphs.
    Sparse6,
    /// Pairs of vertices.
    #[default]
    EdgeList,
    /// Each vertex with its neighbors.
    AdjacencyList,
    /// A square of numbers.
    AdjacencyMatrix,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Form::Name => "name",
            Form::Graph6 => "graph6",
            Form::Sparse6 => "sparse6",
            Form::EdgeList => "edge list",
            Form::AdjacencyList => "adjacency list",
            Form::AdjacencyMatrix => "adjacency matrix",
        })
    }
}

/// Something about a text that its author may not expect. It prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The list holds nothing.
    Empty,
    /// This line was skipped as a title or a header.
    SkippedHeader(String),
    /// This line was read as the numbers of vertices and edges.
    CountsLine(String),
    /// This first line was read as an edge, though it could be a header or the counts.
    FirstLineIsEdge(String),
    /// Cells beside the ends of an edge, such as weights, were ignored.
    IgnoredColumns,
    /// This many edges had been listed before, and count once.
    RepeatedEdges(usize),
    /// These vertices have no edge: the list passes over them, as one numbered from 1 passes over 0.
    BareVertices(Vec<usize>),
    /// These two spellings were read as one vertex.
    MergedNames(String, String),
    /// The vertices A, B, C… stand for these names.
    Renamed(Vec<String>),
}

impl Note {
    /// A fixed word for the variant, for programs that read the note as text.
    pub fn kind(&self) -> &'static str {
        match self {
            Note::Empty => "empty",
            Note::SkippedHeader(_) => "skipped_header",
            Note::CountsLine(_) => "counts_line",
            Note::FirstLineIsEdge(_) => "first_line_is_edge",
            Note::IgnoredColumns => "ignored_columns",
            Note::RepeatedEdges(_) => "repeated_edges",
            Note::BareVertices(_) => "bare_vertices",
            Note::MergedNames(..) => "merged_names",
            Note::Renamed(_) => "renamed",
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Note::Empty => write!(f, "it is empty"),
            Note::SkippedHeader(line) => write!(f, "{} was skipped as a title or header", quoted(line)),
            Note::CountsLine(line) => {
                write!(f, "{} was read as the numbers of vertices and edges, not as an edge", quoted(line))
            }
            Note::FirstLineIsEdge(line) => {
                write!(
                    f,
                    "{} was read as an edge, not as counts or a header; a # before it would skip it",
                    quoted(line)
                )
            }
            Note::IgnoredColumns => write!(f, "weights and other cells beside an edge's ends were ignored"),
            Note::RepeatedEdges(count) => write!(f, "{count} repeated edge(s) were counted once"),
            Note::BareVertices(bare) if bare[..] == [0] => {
                write!(f, "vertices are numbered from 0, so the graph has a vertex 0 (A) with no edge")
            }
            Note::BareVertices(bare) => {
                let bare: Vec<_> = bare.iter().map(|&vertex| format!("{vertex} ({})", vertex_letter(vertex))).collect();
                write!(f, "the graph also has vertices with no edge: {}", bare.join(", "))
            }
            Note::MergedNames(one, other) => write!(f, "{} and {} were read as one vertex", quoted(one), quoted(other)),
            Note::Renamed(names) => {
                let shown = |(vertex, name): (usize, &String)| format!("{} = {}", vertex_letter(vertex), quoted(name));
                let names: Vec<_> = names.iter().enumerate().map(shown).collect();
                write!(f, "the vertices were renamed: {}", names.join(", "))
            }
        }
    }
}
