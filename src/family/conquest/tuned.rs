//! The tuned strategy: the graph of [`textbook`](super::textbook) is built faster, and a count decides it
//! as soon as it is a tree.

use super::Conquest;
use super::territories::Territories;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::Board;
use crate::model::game::{Player, Search};

/// Keeps its memory from one board to the next.
pub(crate) struct Tuned<'a> {
    territories: Territories<'a>,
    search: Search,
}

impl<'a> Tuned<'a> {
    pub(crate) fn new(rules: &'a Conquest) -> Self {
        Self { territories: Territories::new(rules), search: Search::down_to_trees() }
    }

    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Player> {
        let position = self.territories.encode(board, meter)?;
        meter.figures().nodes += position.node_count();
        meter.figures().edges += position.edge_count();
        self.search.winner(position, meter)
    }
}
