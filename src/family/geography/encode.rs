//! The rules as a stored graph: a node for each open cell, and an edge for each move.

use petgraph::graph::{NodeIndex, UnGraph};

use super::Geography;
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::meter::Meter;

impl Geography {
    /// Each move between two open cells, once, in row-major order.
    pub(super) fn edges<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = [Cell; 2]> + 'a {
        let moves = |from: Cell| self.moves.iter().map(move |&offset| [from, from.step(offset)]);
        board.set_cells().flat_map(moves).filter(|&[_, to]| board.get(to))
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
        for edge in self.edges(board) {
            meter.tick(8)?;
            let [from, to] = edge.map(|cell| NodeIndex::new(cell.rank(cells)));
            graph.add_edge(from, to, ());
        }
        Ok(graph)
    }
}
