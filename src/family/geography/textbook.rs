//! Racing Car Trail as one would teach it: a maximum matching, found by petgraph.
//!
//! The open cells are the nodes of a graph, and the moves are its edges. The first player wins from a
//! cell exactly when every maximum matching covers it. He then always moves to the partner of the car's
//! cell, and so never runs out of moves. `docs/models.md` has the proof.

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use super::{Geography, Winners};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::base::{limits, threads};
use crate::grid::{Board, Cell};
use crate::model::matching::gallai_edmonds;

type Graph = UnGraph<(), ()>;

/// Who wins from each open cell of `board`.
pub(crate) fn solve(rules: &Geography, board: &Board, meter: &mut Meter) -> Result<Winners> {
    let parts = "open cells for textbook matching; the tuned strategy has no such limit";
    limits::check(board.count(), limits::TEXTBOOK_NODES, "the board", parts)?;

    // Encode: node `i` is `cells[i]`.
    let cells: Vec<Cell> = board.set_cells().collect();
    let graph = graph_of_moves(rules, board, &cells, meter)?;

    // Solve: from one maximum matching, alternating paths lead to every node that some other one leaves out.
    let mates = maximum_mates(&graph, meter)?;
    let avoidable = gallai_edmonds::avoidable(&graph, &mates, meter)?;

    // Decode: those are the cells from which the second player wins.
    let mut second = Board::filled(board.size(), false);
    for (cell, is_avoidable) in cells.into_iter().zip(avoidable) {
        second.set(cell, is_avoidable);
    }
    Ok(Winners { second })
}

/// A node for each of `cells`, which are the open ones in reading order, and an edge for each move.
fn graph_of_moves(
    rules: &Geography,
    board: &Board,
    cells: &[Cell],
    meter: &mut Meter,
) -> Result<Graph> {
    let mut graph = Graph::default();
    for _ in cells {
        graph.add_node(());
    }
    for (index, &from) in cells.iter().enumerate() {
        meter.tick(8 * rules.moves.len())?;
        for to in rules.moves_from(board, from) {
            graph.add_edge(NodeIndex::new(index), NodeIndex::new(to.rank(cells)), ());
        }
    }
    meter.figures().nodes += graph.node_count();
    meter.figures().edges += graph.edge_count();
    Ok(graph)
}

/// Each node's partner in a maximum matching, by Gabow's algorithm. O(nodes * edges).
fn maximum_mates(graph: &Graph, meter: &Meter) -> Result<Vec<Option<usize>>> {
    /// Up to so many nodes, the call takes a millisecond and fits any stack.
    const FEW_NODES: usize = 400;
    /// Several times what one level of its recursion takes in a debug build.
    const STACK_PER_NODE: usize = 1024;

    let mates = |graph: &Graph| {
        let matching = maximum_matching(graph);
        graph.node_indices().map(|node| matching.mate(node).map(NodeIndex::index)).collect()
    };
    if graph.node_count() <= FEW_NODES {
        return Ok(mates(graph));
    }
    // petgraph recurses along each augmenting path, and cannot be interrupted.
    let (stack_bytes, graph) = ((1 << 20) + STACK_PER_NODE * graph.node_count(), graph.clone());
    threads::detached(stack_bytes, &meter.budget, move || mates(&graph))
}
