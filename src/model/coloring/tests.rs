//! Coloring against plain backtracking, on random graphs.

use super::witness::Witness;
use super::{Color, ColorSet, Colorability, Palette, SmallGraph, UNCOLORED};
use super::{oversized_clique, smallest};
use crate::base::random::Random;
use crate::base::work::{Meter, Tuning};
use crate::model::lists::Lists;

fn graph_of(nodes: usize, mut is_edge: impl FnMut(usize, usize) -> bool) -> Lists {
    let mut ends = Vec::new();
    for later in 0..nodes {
        for earlier in (0..later).filter(|&earlier| is_edge(earlier, later)) {
            ends.extend([(earlier as u32, later as u32), (later as u32, earlier as u32)]);
        }
    }
    Lists::grouped(nodes, ends.into_iter())
}

/// About as dense as `colors` can just bear.
fn random_graph(random: &mut Random, nodes: usize, colors: usize) -> Lists {
    let degree = random.between(colors - 1, 2 * colors);
    graph_of(nodes, |_, _| random.below(nodes) < degree)
}

/// The first coloring in which node `i` has one of `lists[i]`, by trying them in order.
fn first_coloring(graph: &Lists, lists: &[ColorSet], stock: Option<usize>) -> Option<Vec<Color>> {
    let (mut coloring, mut next): (Vec<Color>, Color) = (Vec::new(), 0);
    while let Some(list) = lists.get(coloring.len()) {
        let fits = |&color: &Color| {
            let neighbors = &graph[coloring.len()];
            list >> color & 1 == 1
                && neighbors.iter().all(|&other| coloring.get(other as usize) != Some(&color))
                && stock
                    .is_none_or(|stock| coloring.iter().filter(|&&c| c == color).count() < stock)
        };
        next = match (next..8).find(fits) {
            Some(color) => {
                coloring.push(color);
                0
            }
            None => coloring.pop()? + 1,
        };
    }
    Some(coloring)
}

fn by_large(graph: &Lists, palette: Palette, meter: &mut Meter) -> Option<Vec<Color>> {
    let mut coloring = Vec::new();
    let outcome = smallest(graph, palette, &[], &mut coloring, meter).unwrap();
    (outcome == Colorability::Colored).then_some(coloring)
}

fn by_small(graph: &Lists, colors: usize, meter: &mut Meter) -> Option<Vec<Color>> {
    let (mut small, mut coloring) = (SmallGraph::default(), Vec::new());
    small.set(graph);
    let outcome = small.smallest(colors, &mut coloring, meter).unwrap();
    (outcome == Colorability::Colored).then_some(coloring)
}

fn is_proper(graph: &Lists, colors: &[Color]) -> bool {
    graph.iter().zip(colors).all(|(list, &color)| {
        color == UNCOLORED || list.iter().all(|&other| colors[other as usize] != color)
    })
}

#[test]
fn small_and_large_graphs_get_the_first_coloring() {
    let (mut random, meter, mut colorable) = (Random::new(1), &mut Meter::default(), 0);
    let small_meter = &mut Meter::tuned(Default::default(), &Tuning::TINY);
    for _ in 0..800 {
        let colors = random.between(1, 5);
        let nodes = random.between(1, if colors <= 3 { 24 } else { 13 });
        let (graph, palette) =
            (random_graph(&mut random, nodes, colors), Palette { colors, stock: None });
        let expected = first_coloring(&graph, &vec![palette.all(); nodes], None);
        assert_eq!(by_small(&graph, colors, small_meter), expected, "{graph:?}");
        assert_eq!(by_small(&graph, colors, meter), expected, "{graph:?}");
        assert_eq!(by_large(&graph, palette, meter), expected, "{graph:?}");
        colorable += usize::from(expected.is_some());
    }
    assert!(small_meter.figures().sat_queries > 0, "inference answered all, so SAT went untested");
    assert!((200..700).contains(&colorable), "{colorable}");
}

#[test]
fn a_stock_is_kept_to() {
    let (mut random, meter) = (Random::new(2), &mut Meter::default());
    for _ in 0..600 {
        let (nodes, colors) = (random.between(1, 10), random.between(1, 4));
        let graph = random_graph(&mut random, nodes, colors.div_ceil(2));
        let palette = Palette { colors, stock: Some(nodes / colors + random.below(2)) };
        let expected = first_coloring(&graph, &vec![palette.all(); nodes], palette.stock);
        assert_eq!(by_large(&graph, palette, meter), expected, "{graph:?}");
    }
}

#[test]
fn given_colors_are_kept() {
    let (mut random, mut colorable) = (Random::new(7), 0);
    for _ in 0..1000 {
        let (nodes, colors) = (random.between(1, 14), random.between(1, 4));
        let graph = random_graph(&mut random, nodes, colors.div_ceil(2));
        let stock = random.percent(30).then(|| nodes / colors + random.below(3));
        let palette = Palette { colors, stock };
        let given =
            (0..random.between(1, 3)).map(|_| (random.below(nodes), random.below(colors) as Color));
        let (given, mut lists) = (Vec::from_iter(given), vec![palette.all(); nodes]);
        given.iter().for_each(|&(node, color)| lists[node] &= 1 << color);
        let mut found = Vec::new();
        let outcome = smallest(&graph, palette, &given, &mut found, &mut Meter::default()).unwrap();
        let found = (outcome == Colorability::Colored).then_some(found);
        assert_eq!(found, first_coloring(&graph, &lists, stock), "{graph:?} {given:?}");
        colorable += usize::from(found.is_some());
    }
    assert!((200..800).contains(&colorable), "{colorable}");
}

/// The first coloring of a graph whose edges span at most `reach`, by dynamic programming on the
/// colors of the last `reach` nodes.
fn first_coloring_of_band(graph: &Lists, colors: usize, reach: u32) -> Option<Vec<Color>> {
    let states = colors.pow(reach);
    let after = |node: usize, state: usize, color: usize| {
        let backs = graph[node].iter().filter_map(|&other| (node as u32).checked_sub(other + 1));
        let mut taken = backs.map(|back| state / colors.pow(back) % colors);
        taken.all(|taken| taken != color).then_some((state * colors + color) % states)
    };
    let mut goes_on = vec![vec![true; states]; graph.len() + 1];
    let step = |goes_on: &[Vec<bool>], node: usize, state: usize| {
        (0..colors).filter_map(|color| after(node, state, color)).find(|&to| goes_on[node + 1][to])
    };
    for node in (0..graph.len()).rev() {
        goes_on[node] = (0..states).map(|state| step(&goes_on, node, state).is_some()).collect();
    }
    let mut state = 0;
    let coloring = (0..graph.len()).map(|node| {
        state = step(&goes_on, node, state)?;
        Some((state % colors) as Color)
    });
    coloring.collect()
}

#[test]
fn long_rigid_graphs_get_the_first_coloring() {
    let (mut random, meter, mut colorable) = (Random::new(3), &mut Meter::default(), 0);
    for round in 0..16 {
        // One hidden coloring fits, unless a stray edge spoils it.
        let (colors, nodes) = (3 + round % 2, 300);
        let mut hidden: Vec<usize> = (0..nodes).map(|node| node % colors).collect();
        hidden.swap(nodes - 1, nodes - 1 - random.below(3));
        let graph = graph_of(nodes, |one, other| {
            let fits = hidden[one] != hidden[other] || random.below(400) == 0;
            other - one <= 4 && fits && random.percent(if one < 8 { 50 } else { 96 })
        });
        let expected = first_coloring_of_band(&graph, colors, 4);
        assert_eq!(by_large(&graph, Palette { colors, stock: None }, meter), expected);
        colorable += usize::from(expected.is_some());
    }
    assert!((3..16).contains(&colorable), "{colorable}");
}

#[test]
fn every_kind_of_repair_tells_the_truth_or_nothing() {
    let (mut random, meter) = (Random::new(4), &mut Meter::default());
    // For each kind: how often it said no, yes and nothing.
    let mut said = [[0; 3]; 3];
    for round in 0..2000 {
        let (kind, colors) = (round % 3, random.between(2, 4));
        let nodes = random.between(2, if colors < 4 { 20 } else { 12 });
        let graph = random_graph(&mut random, nodes, colors);
        let all = Palette { colors, stock: None }.all();
        let mut lists: Vec<ColorSet> = (0..nodes).map(|_| all & !(1 << random.below(8))).collect();
        let Some(before) = first_coloring(&graph, &lists, None) else { continue };
        let center = random.below(nodes);
        lists[center] = 1 << random.below(colors);
        let mut witness = Witness::new(&graph, colors);
        (witness.colors, witness.allowed) = (before.clone(), lists.clone());
        let verdict = match kind {
            0 => witness.ask_window(center, random.between(1, 8), meter),
            1 => witness.ask_window(center, 128, meter),
            _ => witness.by_tabu_search(center, 40, meter),
        };
        let verdict = verdict.unwrap().verdict().map(|verdict| verdict.is_ok());
        said[kind][verdict.map_or(2, usize::from)] += 1;
        let possible = first_coloring(&graph, &lists, None).is_some();
        assert!(verdict.is_none_or(|verdict| verdict == possible), "{kind} {graph:?}");
        if verdict == Some(true) {
            assert!(is_proper(&graph, &witness.colors));
            assert!(witness.colors.iter().zip(&lists).all(|(color, list)| list >> color & 1 == 1));
        } else {
            assert_eq!(witness.colors, before);
        }
    }
    let heard = said.map(|counts| counts.map(|count| count > 0));
    assert_eq!(heard, [[true; 3], [true, true, false], [false, true, true]]);
}

fn is_clique(graph: &Lists, nodes: &[u32]) -> bool {
    nodes.iter().enumerate().all(|(place, &node)| {
        nodes[..place].iter().all(|earlier| graph[node as usize].contains(earlier))
    })
}

#[test]
fn small_graphs_give_up_their_cliques() {
    let (mut random, meter) = (Random::new(5), &mut Meter::default());
    for _ in 0..300 {
        let (nodes, density) = (random.between(1, 9), random.between(20, 95));
        let graph = graph_of(nodes, |_, _| random.percent(density));
        let sets = (0..1_u32 << nodes)
            .map(|set| (0..nodes as u32).filter(|node| set >> node & 1 == 1).collect::<Vec<_>>());
        let largest = sets.filter(|set| is_clique(&graph, set)).map(|set| set.len()).max().unwrap();
        for colors in 1..=nodes {
            let found = oversized_clique(&graph, colors, meter).unwrap();
            assert_eq!(found.is_some(), largest > colors, "{graph:?}");
            assert!(found.is_none_or(|set| set.len() == colors + 1 && is_clique(&graph, &set)));
        }
    }
}

#[test]
fn a_hidden_clique_is_refuted_without_the_sat_solver() {
    let mut random = Random::new(6);
    for (nodes, colors, density) in [(16, 15, 0), (60, 12, 40), (300, 15, 10), (200, 26, 25)] {
        let mut inside: Vec<bool> = (0..nodes).map(|node| node <= colors).collect();
        random.shuffle(&mut inside);
        let graph = graph_of(nodes, |a, b| (inside[a] && inside[b]) || random.percent(density));
        let meter = &mut Meter::default();
        assert_eq!(by_large(&graph, Palette { colors, stock: None }, meter), None);
        assert!(nodes > SmallGraph::CAPACITY || by_small(&graph, colors, meter).is_none());
        assert_eq!(meter.figures().sat_queries, 0);
    }
}
