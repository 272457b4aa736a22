use super::form::{Link, links_of, normal_form};
use super::reach::{NEVER, Shapes};
use super::{Case, Findings, Stop, Task, header, solve};
use ramsey_check::{Checked, Error, Options, VerifiedOnline, check_any};
use ramsey_rules::{Coloring, Edge, EdgeSet, Family, OnlineGame};
use ramsey_run::{Alone, Budget, Checkpoint, Limit, Ranks, Run, RunError, Silent, threads};
use ramsey_testkit::{PlainOnline, Random, holds_member, on_ranks, random_online_game, seeded};
use rand::Rng;
use rand::seq::SliceRandom;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::Path;

fn game(targets: &str) -> OnlineGame {
    OnlineGame::new(targets.split(',').map(|name| name.parse().unwrap()).collect(), None).unwrap()
}

fn task<'a>(game: &'a OnlineGame, certificate: Option<&'a Path>) -> Task<'a> {
    Task { game, certificate, checkpoint: None, strategy: false }
}

fn solved_on(task: Task, (threads, ranks): (usize, &dyn Ranks), nodes: u64) -> Findings {
    let budget = &Budget { nodes, ..Budget::with_memory(64 << 20) };
    threads::in_pool(threads, budget, || solve(task, Run { budget, progress: &Silent, ranks })).unwrap().unwrap()
}

fn solved(task: Task) -> Findings {
    solved_on(task, (1, &Alone), u64::MAX)
}

fn checked(file: &[u8]) -> Result<VerifiedOnline, Error> {
    let Checked::Online(verified) = check_any(file, &Options::default().threads(2))? else { panic!("another kind") };
    Ok(*verified)
}

fn random_links(random: &mut Random, order: usize, count: usize, colors: u8) -> Vec<Link> {
    let mut edges: Vec<Edge> = Edge::all(order).collect();
    edges.shuffle(random);
    let link =
        |edge: &Edge| Link { ends: [edge.ends().0 as u8, edge.ends().1 as u8], color: random.random_range(0..colors) };
    edges.iter().take(count).map(link).collect()
}

fn relabeled(links: &[Link], labels: &[u8]) -> Vec<Link> {
    let mut links = Vec::from_iter(links.iter().map(|&link| Link { ends: link.ends().map(|end| labels[end]), ..link }));
    links.iter_mut().for_each(|link| link.ends.sort());
    links.sort();
    links
}

#[test]
fn a_form_is_the_relabeled_graph_and_nearly_always_canonical() {
    let (mut random, mut agreeing, mut labels) = (seeded(1), 0, Vec::from_iter(0..32));
    for _ in 0..2000 {
        let (order, count) = (random.random_range(2..=26), random.random_range(0..=20));
        let (links, mut form, mut other) = (random_links(&mut random, order, count, 3), Vec::new(), Vec::new());
        let own = normal_form(&links, &mut form);
        assert_eq!(relabeled(&links, &own), relabeled(&Vec::from_iter(links_of(form.clone())), &Vec::from_iter(0..32)));
        labels.shuffle(&mut random);
        normal_form(&relabeled(&links, &labels), &mut other);
        agreeing += usize::from(form == other);
    }
    assert!(agreeing >= 1980, "{agreeing}");
}

/// The least cost of a placing of the member among these vertices, through each pair.
fn plain_costs(
    member: &EdgeSet,
    (edges, order): (&EdgeSet, usize),
    images: &mut Vec<usize>,
    costs: &mut BTreeMap<Edge, usize>,
) {
    if member.iter().all(|edge| edge.ends().1 < images.len()) {
        let copy = Vec::from_iter(member.iter().map(|edge| Edge::new(images[edge.ends().0], images[edge.ends().1])));
        let cost = copy.iter().filter(|&&edge| !edges.contains(edge)).count();
        return copy.into_iter().for_each(|edge| _ = costs.insert(edge, cost.min(*costs.get(&edge).unwrap_or(&cost))));
    }
    // Beyond `order`, new vertices are taken in turn.
    for image in 0..=images.iter().map(|image| image + 1).fold(order, usize::max) {
        if !images.contains(&image) {
            images.push(image);
            plain_costs(member, (edges, order), images, costs);
            images.pop();
        }
    }
}

#[test]
fn reach_is_the_least_cost_of_a_copy() {
    let mut random = seeded(2);
    // Longer cycles than those listed are no cheaper on so few vertices.
    let listed = [("cycle", "C3/C4/C5/C6"), ("odd-cycle", "C3/C5/C7")];
    for (name, members) in
        ["K3", "P5", "C4/S3", "2K2", "K4", "K2x3", "K5", "2K3"].map(|name| (name, name)).into_iter().chain(listed)
    {
        let [family, members] = [name, members].map(|text| text.parse::<Family>().unwrap().members(None).unwrap());
        let mut shapes = Shapes::new(&family, 20_000);
        for count in 0..=6 {
            let (links, mut costs) = (random_links(&mut random, 4 + count % 2, count, 1), BTreeMap::new());
            let edges: EdgeSet = links.iter().map(|link| Edge::new(link.ends()[0], link.ends()[1])).collect();
            members
                .graphs
                .iter()
                .for_each(|member| plain_costs(member.graph().edges(), (&edges, 5), &mut Vec::new(), &mut costs));
            let reach = shapes.reach(&links, &Budget::unlimited()).unwrap();
            assert_eq!(Some(&reach.need()), costs.values().min(), "{name} {edges}");
            for edge in Edge::all(6).chain([Edge::new(5, 6)]) {
                let expected = costs.get(&edge).copied().unwrap_or(NEVER.into());
                assert_eq!(reach.at(edge.ends().into()), expected, "{name} {edges} at {edge}");
            }
        }
    }
}

#[test]
fn a_high_cost_is_capped() {
    let members = "K24".parse::<Family>().unwrap().members(None).unwrap();
    let reach = Shapes::new(&members, 20_000).reach(&[], &Budget::unlimited()).unwrap();
    assert_eq!([reach.need(), reach.at([0, 1])], [NEVER.into(); 2]);
}

/// Replays a figure's case from just its own edges, and returns the rounds that it takes.
fn replay(game: &OnlineGame, case: &Case, shown: &mut BTreeMap<usize, (usize, usize)>) -> usize {
    let coloring: Coloring = case.edges.iter().map(|&([u, v], color)| (Edge::new(u, v), color)).collect();
    let Some([u, v]) = case.drawn else {
        let (rounds, edges) = shown[&case.class];
        assert_eq!(edges, coloring.len());
        assert!(solved(task(&game.starting_at(&coloring).unwrap(), None)).bounds.upper.unwrap().0 <= rounds);
        return rounds;
    };
    let (edge, mut rounds) = (Edge::new(u, v), 1);
    assert!(game.starting_at(&coloring).unwrap().free_edges().any(|free| free == edge));
    for &color in game.colors() {
        let mut after = coloring;
        after.set(edge, color);
        let Some((_, next)) = case.replies.iter().find(|reply| reply.0 == color) else {
            assert!(holds_member(game.members(color), after.edges(color)), "{game}");
            continue;
        };
        assert!(next.edges.iter().all(|&([u, v], color)| after.color_of(Edge::new(u, v)) == Some(color)), "{game}");
        rounds = rounds.max(1 + replay(game, next, shown));
    }
    shown.insert(case.class, (rounds, coloring.len()));
    rounds
}

#[test]
fn random_games_agree_with_plain_search_and_are_certified() {
    let (mut random, folder) = (seeded(3), tempfile::tempdir().unwrap());
    let (path, mut seen) = (folder.path().join("certificate"), [0; 3]);
    for has_board in [true, false].repeat(60) {
        let game = random_online_game(&mut random, has_board);
        let most = if has_board { game.free_edges().count() } else { 4 };
        let (mut plain, task) = (PlainOnline::new(&game), Task { strategy: true, ..task(&game, Some(&path)) });
        if most > 9 {
            continue;
        }
        let (expected, found) = (plain.rounds(most), solved_on(task, (1, &Alone), 1500));
        let rounds = found.bounds.upper.map(|upper| upper.0);
        match expected {
            Some(_) => assert!(
                rounds == expected && plain.wins_by(game.start(), found.bounds.upper.unwrap().1, found.bounds.lower),
                "{game}"
            ),
            None if has_board => assert!(found.bounds.coloring.is_some() && rounds.is_none(), "{game}"),
            None => assert!(found.bounds.lower > most, "{game}"),
        }
        seen[if expected.is_some() { usize::from(has_board) } else { 2 }] +=
            usize::from(expected.is_some() || has_board);
        if found.stop.is_none() {
            let verified = checked(&std::fs::read(&path).unwrap()).unwrap_or_else(|error| panic!("{game}: {error}"));
            assert_eq!(verified.rounds(), rounds, "{game}");
            assert_eq!(found.strategy.map(|root| replay(&game, &root, &mut BTreeMap::new())), rounds, "{game}");
        }
    }
    assert!(seen.iter().all(|&count| count >= 15), "{seen:?}");
}

#[test]
fn a_proof_does_not_pass_for_another_number_or_game() {
    let (folder, true_game) = (tempfile::tempdir().unwrap(), game("K3,P3"));
    let path = folder.path().join("certificate");
    solved(task(&true_game, Some(&path)));
    let file = zstd::decode_all(&std::fs::read(&path).unwrap()[..]).unwrap();
    let body = &file[header(&true_game, Some(5)).len()..file.len() - 32];
    let sealed = |header: &str, body: &[u8]| {
        [header.as_bytes(), body, &Sha256::digest([header.as_bytes(), body].concat())].concat()
    };
    assert!(checked(&sealed(&header(&true_game, Some(5)), body)).is_ok());
    let mut random = seeded(4);
    for (targets, rounds) in [("K3,P3", 4), ("K3,P3", 6), ("K3,K3", 5), ("P3,P3", 5), ("cycle,K2", 5)] {
        let header = header(&game(targets), Some(rounds));
        for changes in (0..3).cycle().take(100) {
            let mut body = body.to_vec();
            (0..changes).for_each(|_| {
                *body.as_mut_slice().get_mut(random.random_range(0..file.len() - header.len() - 40)).unwrap() =
                    random.random_range(0..6)
            });
            assert!(matches!(checked(&sealed(&header, &body)), Err(Error::DoesNotProve(_))), "{targets} {body:?}");
        }
    }
}

#[test]
fn threads_and_ranks_agree() {
    let (folder, game) = (tempfile::tempdir().unwrap(), game("C4,C4"));
    let path = folder.path().join("certificate");
    let found = on_ranks(2, |ranks| solved_on(task(&game, Some(&path)), (2, &ranks), u64::MAX));
    assert_eq!(found[0].as_ref().unwrap().bounds.lower, 10);
    assert_eq!(checked(&std::fs::read(&path).unwrap()).unwrap().rounds(), Some(10));
}

#[test]
fn a_stopped_search_has_true_bounds_and_goes_on() {
    let (folder, game) = (tempfile::tempdir().unwrap(), game("P7,P7"));
    let checkpoint = Checkpoint::open(folder.path().join("checkpoint"), "test").unwrap();
    let saving = Task { checkpoint: Some(&checkpoint), ..task(&game, None) };
    let stopped = solved_on(saving, (1, &Alone), 3000);
    assert!(matches!(stopped.stop, Some(Stop::Run(RunError::Limit(Limit::Nodes)))), "{:?}", stopped.stop);
    assert_eq!((stopped.bounds.lower, stopped.bounds.upper), (12, None));
    let (resumed, afresh) = (solved(saving), solved(task(&game, None)));
    assert_eq!(resumed.bounds.upper.map(|upper| upper.0), Some(12));
    assert!(resumed.nodes < afresh.nodes + stopped.nodes, "{} {}", resumed.nodes, afresh.nodes);
}

#[test]
fn a_position_that_is_too_large_is_no_win_for_painter() {
    let found = solved(task(&game("S20,S20"), None));
    assert!(matches!(found.stop, Some(Stop::TooLarge)), "{:?}", found.stop);
    assert_eq!((found.bounds.lower, found.bounds.upper), (39, None));
}
