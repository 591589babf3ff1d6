//! The graph of open cells, for a file.

use super::{Geography, Matching};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::grid::{Board, Cell};
use crate::model::graph_file::{Edge, GraphFile, Node};

impl Geography {
    /// If `solved`, it marks a maximum matching, and the winner of each cell.
    pub(crate) fn graph(
        &self,
        board: &Board,
        solved: bool,
        meter: &mut Meter,
    ) -> Result<GraphFile<'_>> {
        let mut count = 0;
        for from in board.set_cells() {
            meter.tick(self.moves.len())?;
            count += self.moves_from(board, from).count();
            limits::check(count, limits::EDGES, "the graph", "edges")?;
        }
        let mut comments = vec!["Nodes are the open cells; edges are the moves.".to_owned()];
        let matching = solved.then(|| Matching::of(self, board, meter)).transpose()?;
        let winners = matching.as_ref().map(|matching| matching.winners(board));
        if solved {
            comments.push(
                "Thick edges are a maximum matching. The first player wins from the boxes.".into(),
            );
        }
        let cells: Vec<Cell> = board.set_cells().collect();
        let mut edges = Vec::with_capacity(count);
        for (&from, index) in cells.iter().zip(0..) {
            meter.tick(8 * self.moves.len())?;
            let mate = matching.as_ref().and_then(|matching| matching.mate(from));
            edges.extend(self.moves_from(board, from).map(|to| Edge {
                ends: [index, to.rank(&cells) as u32],
                marked: mate == Some(to),
            }));
        }
        let nodes = cells.len();
        let node = move |index: usize| {
            let cell = cells[index];
            let winner = winners.as_ref().map(|winners| winners.symbol(self, cell));
            Node {
                name: cell.name().to_string(),
                remark: winner.map(char::from).into_iter().collect(),
                kind: winner.map(|winner| winner == self.first_wins),
                place: (cell.col(), cell.row()),
            }
        };
        Ok(GraphFile { comments, nodes, node: Box::new(node), edges, is_pinned: true })
    }
}
