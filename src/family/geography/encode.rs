//! The rules as a stored graph: a node for each open cell, and an edge for each move.

use petgraph::graph::{NodeIndex, UnGraph};

use super::Geography;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Cell};

impl Geography {
    /// The later open cells that are one move from `from`.
    pub(super) fn moves_from(&self, board: &Board, from: Cell) -> impl Iterator<Item = Cell> {
        self.moves.iter().map(move |&offset| from.step(offset)).filter(|&to| board.get(to))
    }

    /// The graph whose node `i` is `cells[i]`, the open cells of `board` in row-major order.
    pub(super) fn encode(
        &self,
        board: &Board,
        cells: &[Cell],
        meter: &mut Meter,
    ) -> Result<UnGraph<(), ()>> {
        let mut graph = UnGraph::default();
        for _ in cells {
            graph.add_node(());
        }
        for (index, &from) in cells.iter().enumerate() {
            meter.tick(8 * self.moves.len())?;
            for to in self.moves_from(board, from) {
                graph.add_edge(NodeIndex::new(index), NodeIndex::new(to.rank(cells)), ());
            }
        }
        Ok(graph)
    }
}
