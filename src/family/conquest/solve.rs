//! Board to graph to winner, under both strategies.

use super::Conquest;
use super::encode::Territories;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Strategy;
use crate::grid::Board;
use crate::model::game::{Player, Search};

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    territories: Territories<'a>,
    search: Search,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Conquest, strategy: Strategy) -> Self {
        Self {
            territories: Territories::with_strategy(rules, strategy),
            search: Search::new(strategy == Strategy::Tuned),
        }
    }

    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Player> {
        let position = self.territories.encode(board, meter)?;
        meter.figures().nodes += position.node_count();
        meter.figures().edges += position.edge_count();
        self.search.winner(position, meter)
    }
}
