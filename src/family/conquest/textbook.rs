//! Triviador as one would teach it: a search of the game on the graph of territories.
//!
//! A territory is a connected set of one king's cells. Territories are the nodes of a graph, with an edge
//! where two of them touch. A move takes an enemy node, which then merges with all its neighbors, since those
//! are the mover's own. Whoever owns the last node has won.

use std::collections::BTreeSet;

use petgraph::graph::NodeIndex;
use petgraph::visit::Bfs;

use super::{Conquest, owner};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::work::Meter;
use crate::grid::{Board, Cell, Size};
use crate::model::game::{GameGraph, Player, Search, Territory};
use crate::model::partition::Partition;

/// Who wins `board`.
pub(crate) fn solve(rules: &Conquest, board: &Board, meter: &mut Meter) -> Result<Player> {
    // Encode.
    let graph = graph_of_territories(rules, board, meter)?;
    meter.figures().nodes += graph.node_count();
    meter.figures().edges += graph.edge_count();

    // Solve by negamax: the mover wins if some move leaves a position that the enemy loses. The search, in
    // `model/game/search.rs`, plays every line to its end, and remembers the positions that it has solved.
    // There is nothing to decode, since the winner is the whole answer.
    Search::to_the_end().winner(&graph, meter)
}

/// The starting position. Its nodes are in reading order, each labeled with the index of its first cell.
pub(super) fn graph_of_territories(
    rules: &Conquest,
    board: &Board,
    meter: &mut Meter,
) -> Result<GameGraph> {
    let size = board.size();
    let linked = |from: Cell| {
        rules.links.iter().map(move |&link| from.step(link)).filter(move |&to| size.contains(to))
    };

    // Linked cells of one owner are in one territory.
    let mut territories = Partition::new(size.area());
    for from in size.cells() {
        meter.tick(rules.links.len())?;
        for to in linked(from).filter(|&to| owner(board, to) == owner(board, from)) {
            territories.join(size.index(from) as u32, size.index(to) as u32);
        }
    }
    let (numbers, count) = territories.into_numbers();
    let territory = |cell: Cell| numbers[size.index(cell)];

    // Every other link is a border between two territories.
    let (mut graph, mut borders) = (GameGraph::default(), BTreeSet::new());
    for from in size.cells() {
        meter.tick(16 * rules.links.len())?;
        let own = territory(from);
        if own as usize == graph.node_count() {
            graph.add_node(Territory { owner: owner(board, from), label: size.index(from) as u32 });
        }
        for other in linked(from).map(territory).filter(|&other| other != own) {
            borders.insert((own.min(other), own.max(other)));
        }
        check_cycles((borders.len() + 1).saturating_sub(count))?;
    }
    for (one, other) in borders {
        meter.tick(4)?;
        graph.add_edge(one.into(), other.into(), ());
    }
    check_connected(&graph, size).map(|()| graph)
}

pub(super) fn check_cycles(cycles: usize) -> Result<()> {
    limits::check(cycles, limits::CYCLES, "the graph of territories", "independent cycles")
}

/// The game ends only on a connected graph.
pub(super) fn check_connected(graph: &GameGraph, size: Size) -> Result<()> {
    let mut search = Bfs::new(graph, NodeIndex::new(0));
    while search.next(graph).is_some() {}
    match graph.node_indices().find(|node| !search.discovered[node.index()]) {
        None => Ok(()),
        Some(apart) => Err(Error::input(format!(
            "the `links` do not connect this {size} board: no chain of them leads from (1,1) to {}, so \
             the players could take parts back and forth for ever",
            size.cell(graph[apart].label as usize)
        ))),
    }
}
