//! Both matchers against brute force, on random graphs.

use petgraph::graph::{NodeIndex, UnGraph};

use super::{GridMatcher, Matcher, Node, gallai_edmonds};
use crate::base::random::Random;
use crate::base::work::Meter;

type Plain = UnGraph<(), ()>;

fn graph_of(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Plain {
    let mut graph = Plain::default();
    (0..nodes).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.into_iter().map(|(one, other)| (one as u32, other as u32)));
    graph
}

/// It has odd cycles, or two sides of unequal size, and some edges twice.
fn random_graph(random: &mut Random, most_nodes: usize) -> Plain {
    let nodes = random.between(1, most_nodes);
    let has_sides = random.percent(30);
    let sides: Vec<bool> = (0..nodes).map(|_| random.percent(35)).collect();
    let tries = random.below(if has_sides { 6 * nodes } else { 2 * nodes });
    let pairs = (0..tries).map(|_| (random.below(nodes), random.below(nodes)));
    graph_of(nodes, pairs.filter(|&(a, b)| a != b && !(has_sides && sides[a] == sides[b])))
}

/// The sets of nodes that maximum matchings cover, within `subset`. Node 0 is the lowest bit.
fn fullest_covers(graph: &Plain, subset: u32) -> Vec<u32> {
    let mut covers = vec![0_u32];
    for edge in graph.raw_edges() {
        let ends = 1 << edge.source().index() | 1 << edge.target().index();
        let fitting = covers.iter().filter(|&cover| (cover | !subset) & ends == 0);
        covers.extend(fitting.map(|cover| cover | ends).collect::<Vec<_>>());
        covers.sort_unstable();
        covers.dedup();
    }
    let most = covers.iter().map(|cover| cover.count_ones()).max();
    covers.retain(|cover| Some(cover.count_ones()) == most);
    covers
}

fn missed_by_some(covers: &[u32], subset: u32, nodes: usize) -> Vec<bool> {
    (0..nodes).map(|node| covers.iter().any(|cover| (subset & !cover) >> node & 1 == 1)).collect()
}

fn maximize(matcher: &mut Matcher, graph: &Plain, chosen: impl Fn(usize) -> bool, greedy: bool) {
    let (nodes, meter) = (graph.node_count(), &mut Meter::default());
    matcher.reset(nodes, |bytes| (0..nodes).for_each(|node| bytes[node] = chosen(node).into()));
    if greedy {
        matcher.greedy(graph, 0..nodes as Node, meter).unwrap();
    }
    matcher.complete(graph, meter).unwrap();
}

/// Which nodes are covered. Asserts that the mates are a matching.
fn covered(matcher: &Matcher, graph: &Plain) -> Vec<bool> {
    let check = |node: Node, mate: Node| {
        assert_eq!(matcher.mate(mate), Some(node));
        assert!(graph.contains_edge(node.into(), mate.into()));
    };
    let nodes = 0..graph.node_count() as Node;
    nodes.map(|node| matcher.mate(node).map(|mate| check(node, mate)).is_some()).collect()
}

fn bits(flags: &[bool]) -> u32 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag))
}

#[test]
fn the_matcher_agrees_with_brute_force_on_any_subset() {
    let (mut random, mut matcher) = (Random::new(1), Matcher::default());
    for _ in 0..3000 {
        let graph = random_graph(&mut random, 12);
        let nodes = graph.node_count();
        let subset = bits(&(0..nodes).map(|_| random.percent(90)).collect::<Vec<_>>());
        let covers = fullest_covers(&graph, subset);
        maximize(&mut matcher, &graph, |node| subset >> node & 1 == 1, random.percent(50));
        assert!(covers.contains(&bits(&covered(&matcher, &graph))), "{graph:?}");
        let avoidable: Vec<bool> = matcher.avoidable(0).collect();
        assert_eq!(avoidable, missed_by_some(&covers, subset, nodes), "{graph:?}");

        matcher.prefer_earlier(&graph, &mut Meter::default()).unwrap();
        let first = covers.iter().copied().max_by_key(|cover| cover.reverse_bits());
        assert_eq!(Some(bits(&covered(&matcher, &graph))), first, "{graph:?}");
    }
}

/// The labels of the plain search, from petgraph's matching.
fn plainly_avoidable(graph: &UnGraph<(), ()>) -> Vec<bool> {
    let matching = petgraph::algo::maximum_matching(graph);
    let mates = graph.node_indices().map(|node| matching.mate(node).map(|mate| mate.index()));
    gallai_edmonds::avoidable(graph, &Vec::from_iter(mates), &mut Meter::default()).unwrap()
}

#[test]
fn the_plain_search_agrees_with_brute_force() {
    let mut random = Random::new(2);
    for _ in 0..2000 {
        let graph = random_graph(&mut random, 12);
        let expected = missed_by_some(&fullest_covers(&graph, !0), !0, graph.node_count());
        assert_eq!(plainly_avoidable(&graph), expected);
    }
}

#[test]
fn the_plain_search_accepts_a_matching_only_if_it_is_maximum() {
    let (mut random, mut verdicts) = (Random::new(3), [0, 0]);
    for _ in 0..2000 {
        let graph = random_graph(&mut random, 12);
        let mut mates = vec![None; graph.node_count()];
        for edge in graph.raw_edges() {
            let (one, other) = (edge.source().index(), edge.target().index());
            if mates[one].is_none() && mates[other].is_none() && random.percent(90) {
                (mates[one], mates[other]) = (Some(other), Some(one));
            }
        }
        let most = fullest_covers(&graph, !0)[0].count_ones() as usize;
        let is_maximum = mates.iter().flatten().count() == most;
        assert_eq!(
            gallai_edmonds::avoidable(&graph, &mates, &mut Meter::default()).is_ok(),
            is_maximum
        );
        verdicts[usize::from(is_maximum)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn the_two_matchers_agree_on_graphs_with_nested_blossoms() {
    let (mut random, mut matcher) = (Random::new(4), Matcher::default());
    for _ in 0..150 {
        let graph = random_graph(&mut random, 600);
        maximize(&mut matcher, &graph, |_| true, random.percent(50));
        let expected = plainly_avoidable(&graph);
        assert_eq!(matcher.avoidable(0).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_nodes_given_up_are_the_last_that_petgraph_can_spare() {
    let (mut random, mut matcher) = (Random::new(5), Matcher::default());
    let size = |graph: &Plain| petgraph::algo::maximum_matching(graph).len();
    for _ in 0..60 {
        let graph = random_graph(&mut random, 80);
        let (mut rest, most) = (graph.clone(), size(&graph));
        let mut needed = vec![true; graph.node_count()];
        for node in graph.node_indices().rev() {
            let mut without = rest.clone();
            without.retain_edges(|graph, edge| {
                graph.edge_endpoints(edge).is_some_and(|(a, b)| a != node && b != node)
            });
            if size(&without) == most {
                (rest, needed[NodeIndex::index(node)]) = (without, false);
            }
        }
        maximize(&mut matcher, &graph, |_| true, true);
        matcher.prefer_earlier(&graph, &mut Meter::default()).unwrap();
        assert_eq!(covered(&matcher, &graph), needed);
    }
}

#[test]
fn a_node_may_have_any_number_of_neighbors() {
    let mut matcher = Matcher::default();
    for (hubs, leaves) in [(1, 256), (1, 257), (2, 66_000), (30, 300)] {
        let edges = (0..hubs).flat_map(|hub| (0..leaves).map(move |leaf| (hub, hubs + leaf)));
        let graph = graph_of(hubs + leaves, edges);
        for greedy in [false, true] {
            maximize(&mut matcher, &graph, |_| true, greedy);
            assert!(matcher.avoidable(0).eq((0..hubs + leaves).map(|node| node >= hubs)));
            matcher.prefer_earlier(&graph, &mut Meter::default()).unwrap();
            let mut nodes = 0..hubs + leaves;
            assert!(nodes.all(|node| matcher.mate(node as Node).is_some() == (node < 2 * hubs)));
        }
    }
}

#[test]
fn the_grid_matcher_agrees_with_the_plain_search() {
    let (mut random, mut matcher) = (Random::new(6), GridMatcher::default());
    for _ in 0..250 {
        let rows = random.between(1, 40);
        let cols = random.between(1, 140.min(1200 / rows));
        // Holes of one color in one half, and of the other in the other, make long paths.
        let (holes, is_lopsided) = (random.below(45), random.percent(30));
        let is_open: Vec<bool> = (0..rows * cols)
            .map(|cell| (cell / cols, cell % cols))
            .map(|(row, col)| is_lopsided && ((row + col) % 2 == 0) == (2 * col < cols))
            .map(|is_spared| is_spared || !random.percent(holes))
            .collect();
        let rights = (0..rows * cols).filter(|cell| cell % cols > 0).map(|cell| (cell - 1, cell));
        let edges = rights.chain((cols..rows * cols).map(|cell| (cell - cols, cell)));
        let graph = graph_of(rows * cols, edges.filter(|&(a, b)| is_open[a] && is_open[b]));
        let meter = &mut Meter::default();
        let expected = plainly_avoidable(&graph);

        let word = |flags: &[bool]| flags.iter().rfold(0, |bits, &on| bits << 1 | u64::from(on));
        let words: Vec<Vec<u64>> =
            is_open.chunks(cols).map(|row| row.chunks(64).map(word).collect()).collect();
        matcher.maximize(words.iter().map(Vec::as_slice), cols, meter).unwrap();
        assert_eq!(meter.figures().edges, graph.edge_count());
        for cell in 0..rows * cols {
            let byte = matcher.avoidable(cell / cols).nth(cell % cols / 8).unwrap();
            assert_eq!(byte >> (cell % cols % 8) & 1 == 1, is_open[cell] && expected[cell]);
        }
    }
}

#[test]
fn a_rival_is_found_exactly_if_there_are_two_maximum_matchings() {
    let (random, mut unique) = (&mut Random::new(9), 0);
    for _ in 0..3000 {
        let graph = random_graph(random, 10);
        let ends = |edge: &petgraph::graph::Edge<()>| {
            1_u32 << edge.source().index() | 1 << edge.target().index()
        };
        let edges = std::collections::BTreeSet::from_iter(graph.raw_edges().iter().map(ends));
        // The nodes that each matching covers, with repeats.
        let mut matchings = vec![0_u32];
        for ends in &edges {
            let fitting = matchings.iter().filter(|&cover| cover & ends == 0);
            matchings.extend(Vec::from_iter(fitting.map(|cover| cover | ends)));
        }
        let most = matchings.iter().map(|cover| cover.count_ones()).max();
        let has_rival =
            matchings.iter().filter(|cover| Some(cover.count_ones()) == most).count() > 1;
        let pair = |&ends: &u32| (ends.trailing_zeros() as usize, ends.ilog2() as usize);
        let (simple, mut matcher) =
            (graph_of(graph.node_count(), edges.iter().map(pair)), Matcher::default());
        maximize(&mut matcher, &simple, |_| true, true);
        assert_eq!(
            matcher.has_rival(&simple, false, &mut Meter::default()).unwrap(),
            has_rival,
            "{simple:?}"
        );
        unique += usize::from(!has_rival && most > Some(2));
    }
    assert!(unique > 100, "{unique}");
}
