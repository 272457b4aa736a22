use crate::{arrangements, game};
use ramsey_rules::symmetry::{Automorphisms, Key, Labeler, Stabilizers, WideKey};
use ramsey_rules::{Color, Coloring, Colors, Edge, Game};
use ramsey_testkit::{Random, random_game, seeded};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::collections::HashSet;

fn moved(coloring: &Coloring, vertices: &[usize], colors: &[usize]) -> Coloring {
    coloring
        .iter()
        .map(|(edge, color)| {
            (Edge::new(vertices[edge.ends().0], vertices[edge.ends().1]), Color::ALL[colors[color.index()]])
        })
        .collect()
}

fn random_coloring(random: &mut Random, game: &Game) -> Coloring {
    let density = random.random::<f64>().powi(2);
    game.edges()
        .iter()
        .filter_map(|&edge| Some((edge, *game.colors().choose(random)?)).filter(|_| random.random_bool(density)))
        .collect()
}

/// The classes of all colorings, targets or not.
fn count_classes(game: &Game) -> usize {
    let mut labeler = Labeler::new(game);
    let (mut layer, mut total) = (HashSet::from([Key([0])]), 0);
    while !layer.is_empty() {
        total += layer.len();
        let mut next = HashSet::new();
        for key in &layer {
            let coloring = labeler.coloring(key);
            labeler.hold(&coloring);
            for edge in game.free_edges(&coloring).iter() {
                next.extend(game.colors().iter().map(|&color| labeler.label_with::<1>(edge, color).0));
            }
        }
        layer = next;
    }
    total
}

#[test]
fn class_counts_match_the_published_sequences() {
    let counts = |orders: std::ops::RangeInclusive<usize>, players, colors| -> Vec<usize> {
        orders
            .map(|order| {
                count_classes(&game(&format!("K{order}"), |rules| (rules.players, rules.colors) = (players, colors)))
            })
            .collect()
    };
    assert_eq!(counts(2..=8, 2, Colors::One), [2, 4, 11, 34, 156, 1044, 12346]); // OEIS A000088
    assert_eq!(counts(2..=6, 2, Colors::Own), [3, 10, 66, 792, 25506]); // A004102
    assert_eq!(counts(2..=5, 3, Colors::Own), [4, 20, 276, 10688]); // A053400
}

#[test]
fn a_form_is_shared_by_the_whole_class_whose_size_the_stabilizer_gives() {
    let mut random = seeded(2);
    for _ in 0..300 {
        let game = random_game(&mut random, 15);
        let board: Coloring = game.edges().iter().map(|&edge| (edge, Color::Red)).collect();
        let mut vertex_maps = arrangements(game.vertices(), game.vertices());
        vertex_maps.retain(|map| moved(&board, map, &[0]) == board);
        let mut color_maps = arrangements(game.colors().len(), game.colors().len());
        let targets = &game.rules().targets;
        color_maps.retain(|map| {
            map.iter().enumerate().all(|(from, &to)| from == to || game.shares_colors() && targets[from] == targets[to])
        });

        let coloring = random_coloring(&mut random, &game);
        let class: HashSet<Coloring> =
            vertex_maps.iter().flat_map(|map| color_maps.iter().map(|colors| moved(&coloring, map, colors))).collect();
        let mut labeler = Labeler::new(&game);
        let (key, relabeling): (WideKey, _) = labeler.canonical(&coloring);
        assert!(class.contains(&labeler.coloring(&key)));
        assert_eq!(relabeling.coloring(&coloring), labeler.coloring(&key));
        assert_eq!(relabeling.inverse().coloring(&labeler.coloring(&key)), coloring);
        assert!(game.edges().iter().all(|&edge| game.board().edges().contains(relabeling.edge(edge))));
        assert!(class.iter().all(|member| labeler.canonical(member).0 == key), "{game}: {coloring:?}");

        let stabilizer = vertex_maps.len() * color_maps.len() / class.len();
        assert_eq!(Stabilizers::new(&game).order(&coloring), stabilizer as u128, "{game}: {coloring:?}");
        let group = Automorphisms::<26>::find(game.board().edges(), game.vertices(), u64::MAX).unwrap();
        let represented = group.representatives().map(|(_, count)| count).sum();
        assert_eq!([group.order(), represented], [vertex_maps.len() as u128; 2], "{game}");
    }
}

#[test]
fn the_two_ways_to_count_automorphisms_agree_on_large_and_very_symmetric_graphs() {
    let (mut random, mut compared) = (seeded(4), 0);
    for _ in 0..400 {
        // Disjoint circulant graphs, of which some are alike, with each vertex doubled or not.
        let (order, twins): (usize, usize) = (random.random_range(7..=26), random.random_range(1..=2));
        let piece = random.random_range(3..=order);
        let jumps = [(); 2].map(|()| random.random::<u16>() | 2);
        let is_joined = |edge: &Edge| {
            let (u, v) = (edge.ends().0 / twins, edge.ends().1 / twins);
            u / piece == v / piece && jumps[u / piece % 2] >> (v - u).min(piece - (v - u)) & 1 == 1
        };
        let graph: Coloring = Edge::all(order).filter(is_joined).map(|edge| (edge, Color::Red)).collect();
        let Some(group) = Automorphisms::<26>::find(graph.edges(Color::Red), order, 20_000) else { continue };
        let mut map: Vec<usize> = (0..order).collect();
        map.shuffle(&mut random);
        let counted = Stabilizers::new(&Game::sim(order).unwrap()).order(&moved(&graph, &map, &[0]));
        assert_eq!(counted, group.order(), "{graph:?}");
        compared += 1;
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn large_and_very_symmetric_colorings_keep_their_form_when_shuffled() {
    let mut random = seeded(3);
    for round in 0..600 {
        let order: usize = random.random_range(7..=26);
        let game = game(&format!("K{order}"), |rules| rules.players = 3);
        let (piece, jumps) = (random.random_range(2..=order), [(); 14].map(|()| random.random_range(0..8)));
        // Copies of one circulant graph: refinement alone tells no two vertices apart.
        let circulant = |edge: Edge| {
            let (u, v) = edge.ends();
            let jump = (v - u).min(piece.saturating_sub(v - u));
            let color = Color::ALL.get(if jump == 1 { 0 } else { jumps[jump] })?;
            (u / piece == v / piece).then_some((edge, *color))
        };
        let coloring = if round % 3 == 0 {
            random_coloring(&mut random, &game)
        } else {
            Edge::all(order).filter_map(circulant).collect()
        };
        let mut map: Vec<usize> = (0..order).collect();
        map.shuffle(&mut random);
        assert_eq!(game.canonical(&coloring).0, game.canonical(&moved(&coloring, &map, &[0, 1, 2])).0, "{coloring:?}");
    }
}
