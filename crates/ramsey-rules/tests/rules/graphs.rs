use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ramsey_rules::{Color, Coloring, Edge, Game, Graph, Note, Reading, Target};
use ramsey_testkit::seeded;
use rand::Rng;
use rand::seq::SliceRandom;
use std::collections::BTreeSet;

fn read(text: &str) -> (Graph, Reading) {
    Graph::read(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn kinds(reading: &Reading) -> String {
    reading.notes.iter().map(Note::kind).collect::<Vec<_>>().join(" ")
}

#[test]
fn what_real_tools_write_is_read() {
    let blocks: Vec<&str> = include_str!("../data/written-by-tools.txt").split("\n=== ").skip(1).collect();
    assert!(blocks.len() > 60);
    for block in blocks {
        let (title, text) = block.split_once('\n').unwrap();
        let edges = title.split_once(" === ").unwrap().0.split(" / ");
        let expected: BTreeSet<BTreeSet<String>> =
            edges.map(|edge| edge.split('~').map(String::from).collect()).collect();
        let (graph, reading) = read(text);
        let name = |vertex: usize| reading.names.get(vertex).cloned().unwrap_or(vertex.to_string());
        let found: BTreeSet<_> =
            graph.edges().iter().map(|edge| [edge.ends().0, edge.ends().1].map(name).into()).collect();
        assert_eq!((found, graph.order(), reading.vertices, reading.edges), (expected, 6, 6, 7), "{block}");
    }
}

/// The pairs are from nauty's `copyg -s`.
#[test]
fn sparse6_agrees_with_graph6() {
    for line in include_str!("../data/graph6-and-sparse6.txt").lines() {
        let (dense, sparse) = line.split_once(' ').unwrap();
        assert_eq!(Graph::from_sparse6(sparse), Ok(Graph::from_graph6(dense).unwrap()), "{line}");
    }
}

#[test]
fn what_is_assumed_is_noted() {
    for (text, order, edges, notes) in [
        // As Sage prints.
        ("[(0, 1, None), (1, 2, None)]", 3, "AB BC", ""),
        ("[0 1 0]\n[1 0 1]\n[0 1 0]", 3, "AB BC", ""),
        ("{0: [1], 1: [2]}", 3, "AB BC", ""),
        ("'Bg'", 3, "AB BC", ""),
        // As people type.
        ("edges = [(0,1), # the first\n (1,2),\n]", 3, "AB BC", ""),
        ("{{0,1},{1,2}}", 3, "AB BC", ""),
        ("(0,1),(1,2)", 3, "AB BC", ""),
        ("(0, 1)\n(1, 2)", 3, "AB BC", ""),
        ("['AB', 'BC']", 3, "AB BC", ""),
        ("[(0, 1)]", 2, "AB", ""),
        ("0 - 1\n1 -- 2", 3, "AB BC", ""),
        ("AB CD, BC\n3 4", 5, "AB BC CD DE", ""),
        ("AB CD\nBC DE", 5, "AB BC CD DE", ""),
        ("My graph\nAB BC", 3, "AB BC", "skipped_header"),
        ("0 1 {color: #f00} # red\n1 2 {}", 3, "AB BC", "ignored_columns"),
        ("0 1\n1 2\n#2 3\n#TODO more", 3, "AB BC", ""),
        ("0 1\n1 0", 2, "AB", "repeated_edges"),
        ("0,1 {}\n1;2 {'a': 1, 'b': 2}", 3, "AB BC", "ignored_columns"),
        // Counts.
        ("3 2\n0 1\n1 2", 3, "AB BC", "counts_line"),
        ("5 2\n0 1\n1 2", 5, "AB BC", "counts_line"),
        ("3 3\n2 3\n1 2\n1 3", 3, "AB AC BC", "counts_line renamed"),
        ("3 2\nx y\ny z", 3, "AB BC", "counts_line renamed"),
        ("3-2\n0 1\n1 2", 4, "AB BC CD", ""),
        ("3 1\n0 1\n1 2", 4, "AB BC BD", ""),
        ("4 0", 5, "AE", "first_line_is_edge bare_vertices"),
        // Headers and titles.
        ("u,v\n-,-\n0,1\n1,2", 3, "AB BC", "skipped_header"),
        ("u,v\n0,1\n1,2", 3, "AB BC", "skipped_header"),
        ("a,b\n0,1\n1,2", 3, "AB BC", "skipped_header"),
        ("a,b\nA,B\nB,C", 3, "AB BC", "skipped_header"),
        ("u,v\na,b\nb,c", 3, "AB BC", "skipped_header"),
        ("a,b\nb,c", 3, "AB BC", ""),
        ("a,b\nc,d\nd,e", 5, "AB CD DE", "first_line_is_edge"),
        ("0,1\n0,1\n1,2", 3, "AB BC", "skipped_header"),
        ("0,1\n1,2", 3, "AB BC", "first_line_is_edge"),
        ("v1,v2\nv3,v4\nv4,v5", 5, "AB CD DE", "first_line_is_edge renamed"),
        ("sep=;\nA path, drawn in May;\n;\nFrom;To\n0;1\n1;2\n;", 3, "AB BC", "skipped_header skipped_header"),
        ("Edges of my graph\nann bob\nbob cy", 3, "AB BC", "skipped_header renamed"),
        ("Weight,Source,Target\n5,0,1\n7,1,2", 3, "AB BC", "skipped_header ignored_columns"),
        ("u v weight\n0 1 2\n1 2 3", 3, "AB BC", "skipped_header ignored_columns"),
        ("u,v,note\n0,1,\"two\n# lines\"\n1,2,#N/A", 3, "AB BC", "skipped_header ignored_columns"),
        (",,\n,u,v\n,0,1\n,1,2", 3, "AB BC", "skipped_header"),
        ("u,v\n3,2\n0,1\n1,2", 4, "AB BC CD", "skipped_header"),
        // Names.
        ("from,to\nR&amp;D,bob\nbob,cy", 3, "AB BC", "skipped_header renamed"),
        ("0E+00,2E+00\n1,2", 3, "AC BC", ""),
        ("1 2\n2 3", 4, "BC CD", "bare_vertices"),
        ("0.0 1.0\n1.0 2", 3, "AB BC", ""),
        ("a 1\na 2\nb 2\nc 1", 5, "AB AC BE CD", "renamed"),
        ("a 1\na 2\nb 3", 5, "AB AC DE", "renamed"),
        ("a b\nb A\nA B\nB a", 4, "AB AD BC CD", "renamed"),
        ("A b\nB c\nC a", 6, "AB CD EF", "first_line_is_edge renamed"),
        ("a b\nb c\nC D", 4, "AB BC CD", "merged_names"),
        ("300 100\n100 20", 3, "AB BC", "renamed"),
        ("WA,OR\nOR,CA", 3, "AB BC", "renamed"),
        ("hub n#1\nhub n#2", 3, "AB AC", "renamed"),
    ] {
        let (graph, reading) = read(text);
        assert_eq!((graph.order(), &*graph.edges().to_string(), &*kinds(&reading)), (order, edges, notes), "{text:?}");
    }
}

#[test]
fn what_is_refused_has_its_cause_named() {
    let many_names: String = (0..30).map(|leaf| format!("hub leaf{leaf}\n")).collect();
    for (text, cause) in [
        ("3 2\n1 2\n0 1", "may count 3 vertices and 2 edges, or be an edge"),
        ("3 2\n0 1\n1 2\n3 3\n0 1\n0 2\n1 2", "2 graphs"),
        ("Graph 1, order 2.\n01\n10\nGraph 2, order 2.\n01\n10", "2 graphs"),
        (":An\n:Bd", "2 graphs"),
        ("&DM^^^?", "digraph6"),
        (">>digraph6<<&DM^^^?", "digraph6"),
        ("0->1 1->2", "directed"),
        ("0 1 0\n0 0 1\n1 0 0", "directed"),
        ("1 1 0\n1 0 1\n0 1 0", "loop"),
        ("0 1 1\n1 0 1", "not square"),
        (":B_", "twice"),
        ("0 1 2\n0 1 3\n1 2 3", "Hyperedges"),
        ("[(0, 1, 2), (2, 3, 4)]", "Hyperedges"),
        ("a b c\nb c d", "Hyperedges"),
        ("v1,v2,v3\n0,1,2\n1,2,3", "hyperedges"),
        ("0 1 1 2\n2 3 3 4", "not an edge"),
        ("New York Boston {}\nBoston Salem {}", "not an edge"),
        ("p edge 3 2\ne 1 2\ne 2 3", "DIMACS"),
        ("graph G1 {\n0--2;\n}", "DOT"),
        ("0,1\n1,\n2,3", "line 2"),
        ("u,v\n,2\n0,1", "line 2"),
        ("from,to\nann\nbob,cy\ncy,dee", "line 2"),
        ("0,1\n1,2\nTotal,2", "total"),
        ("ann,bob\n#BEZUG!,bob\nbob,cy", "spreadsheet error"),
        ("AB,#N/A,CD", "spreadsheet error"),
        ("u,v\n0,1,\"open\n1,2", "never closed"),
        ("source,target", "no edges"),
        ("my board.txt", "not an edge"),
        (&many_names, "over 26"),
        (&"AB ".repeat(3000), "too long"),
        (&"DQc\n".repeat(20_000), "at least 10000 graphs"),
        (&"0 1\n".repeat(20_000), "too long"),
    ] {
        let message = Graph::read(text, None).map(|read| panic!("{text:?}: {read:?}")).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:.80}: {message}");
    }
}

#[test]
fn a_plain_list_keeps_its_labels_unless_its_first_line_may_count() {
    let mut random = seeded(16);
    for _ in 0..3000 {
        let mut edges: Vec<Edge> = Edge::all(random.random_range(2..8)).collect();
        edges.shuffle(&mut random);
        edges.truncate(random.random_range(1..=edges.len()));
        let (first, gap) = (
            [None, Some(b'a'), Some(b'A')][random.random_range(0..3)],
            [" ", ",", "\t", "; "][random.random_range(0..4)],
        );
        let name = |vertex: usize| first.map_or(vertex.to_string(), |first| char::from(first + vertex as u8).into());
        let pairs: Vec<_> =
            edges.iter().map(|edge| edge.ends()).map(|(u, v)| if random.random() { (u, v) } else { (v, u) }).collect();
        let text: String = pairs.iter().map(|&(u, v)| format!("{}{gap}{}\n", name(u), name(v))).collect();
        if first.is_some() || pairs[0].1 != pairs.len() - 1 || pairs.len() == 1 {
            let order = edges.iter().max().unwrap().ends().1 + 1;
            assert_eq!(read(&text).0, Graph::new(order, edges).unwrap(), "{text:?}");
        }
    }
}

#[test]
fn a_given_order_tells_counts_from_an_edge() {
    let edges = |order| Graph::read_board("3 2\n1 2\n0 1", Some(order)).unwrap().edges().to_string();
    assert_eq!((edges(3), edges(4)), ("AB BC".into(), "AB BC CD".into()));
}

#[test]
fn a_colors_edges_need_the_boards_own_names() {
    let red = |text: &str| {
        let mut coloring = Coloring::default();
        let reading = Game::sim(6)?.read_color(&mut coloring, Color::Red, text);
        reading.map(|reading| format!("{} | {}", coloring.edges(Color::Red), kinds(&reading)))
    };
    for (text, expected) in [
        ("# none\n", " | empty"),
        ("[]", " | empty"),
        ("6 0", " | counts_line empty"),
        ("6 2\n0 1  4 5", "AB EF | counts_line"),
        ("3 2\n0 1\n1 2", "AB BC CD | first_line_is_edge"),
        ("u,v\n1.0,2.0", "BC | skipped_header"),
        ("[(1, 2), (4, 5)]", "BC EF | "),
        ("a 1\nB 2", "AB BC | "),
    ] {
        assert_eq!(red(text).as_deref(), Ok(expected), "{text:?}");
    }
    for (text, cause) in
        [("ann bob\nbob cy", "`ann` is not"), ("5 6", "off the board"), ("011\n101\n110", "3 vertices")]
    {
        assert!(red(text).unwrap_err().to_string().contains(cause), "{text:?}");
    }
}

#[test]
fn a_target_gains_no_bare_vertex() {
    for text in ["1 2\n2 3\n1 3", "x y\ny z\nz x", ":BcN"] {
        assert_eq!(Target::read(text).unwrap().0.to_string(), "K3", "{text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_account_matches_its_graph(text in r#"([0-3abB]|[ ,\n]|[01 ,\n]|[\[\](){}"':;#=é\t-]|u,v\n|ann|sep=|\.0|99999999999999999999){0,14}"#) {
        if let Ok((graph, reading)) = Graph::read(&text, None) {
            prop_assert_eq!((reading.vertices, reading.edges), (graph.order(), graph.edges().len()));
            prop_assert!(reading.names.len() <= graph.order());
        }
        let mut coloring = Coloring::default();
        if let Ok(reading) = Game::sim(4).unwrap().read_color(&mut coloring, Color::Red, &text) {
            prop_assert_eq!(reading.edges, coloring.len());
        }
    }
}
