//! The rules as a graph: a node for each territory, and an edge where two are linked.

use petgraph::graph::NodeIndex;
use petgraph::visit::Bfs;

use super::Conquest;
use super::flood::Flood;
use super::runs::Runs;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::grid::{Board, Cell, Size};
use crate::model::game::GameGraph;

/// The territories of the board last encoded. Keeps its memory from one board to the next.
pub(super) struct Territories<'a> {
    rules: &'a Conquest,
    size: Size,
    flood: Flood,
    runs: Runs,
    position: GameGraph,
}

impl<'a> Territories<'a> {
    pub(super) fn new(rules: &'a Conquest) -> Self {
        Self {
            rules,
            size: Size::default(),
            flood: Flood::default(),
            runs: Runs::new(rules),
            position: GameGraph::default(),
        }
    }

    /// The starting position. Nodes are in row-major order, and a label is the index of the
    /// territory's first cell.
    pub(super) fn encode(&mut self, board: &Board, meter: &mut Meter) -> Result<&GameGraph> {
        self.size = board.size();
        self.position.clear();
        let is_surely_connected = match Flood::suits(self.size) {
            true => self.flood.encode(self.rules, board, &mut self.position),
            false => self.runs.encode(board, &mut self.position, meter)?,
        };
        if !is_surely_connected {
            check_connected(&self.position, self.size)?;
        }
        Ok(&self.position)
    }

    pub(super) fn position(&self) -> &GameGraph {
        &self.position
    }

    /// The node of the territory that holds `cell`.
    pub(super) fn of_cell(&self, cell: Cell) -> usize {
        let index = self.size.index(cell);
        if Flood::suits(self.size) { self.flood.of_cell(index) } else { self.runs.of_cell(index) }
    }
}

fn check_connected(position: &GameGraph, size: Size) -> Result<()> {
    let mut search = Bfs::new(position, NodeIndex::new(0));
    while search.next(position).is_some() {}
    match position.node_indices().find(|node| !search.discovered[node.index()]) {
        None => Ok(()),
        Some(apart) => Err(Error::input(format!(
            "the `links` do not connect this {size} board: no chain of them leads from (1,1) to {}, so \
             the players could take parts back and forth for ever",
            size.cell(position[apart].label as usize)
        ))),
    }
}
