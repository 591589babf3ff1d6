//! The tuned strategy: the graph of [`textbook`](super::textbook) is built faster, and a count decides it
//! as soon as it is a tree. A path needs no graph, but only its length.

use super::territories::Territories;
use super::{Conquest, runs};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Cell};
use crate::model::game::{Player, Search, wins_tree};

/// Keeps its memory from one board to the next.
pub(crate) struct Tuned<'a> {
    rules: &'a Conquest,
    territories: Territories<'a>,
    search: Search,
}

impl<'a> Tuned<'a> {
    pub(crate) fn new(rules: &'a Conquest) -> Self {
        Self { rules, territories: Territories::new(rules), search: Search::down_to_trees() }
    }

    #[inline]
    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Player> {
        if let Some(nodes) = runs::in_path(self.rules, board) {
            let mut figures = meter.figures();
            (figures.nodes, figures.edges) = (figures.nodes + nodes, figures.edges + nodes - 1);
            figures.positions += 1;
            // The owners alternate along the path.
            let own = (nodes + usize::from(board.get(Cell::new(0, 0)))) / 2;
            return Ok(if wins_tree(own, nodes) { Player::First } else { Player::Second });
        }
        let position = self.territories.encode(board, meter)?;
        meter.figures().nodes += position.node_count();
        meter.figures().edges += position.edge_count();
        self.search.winner(position, meter)
    }
}
