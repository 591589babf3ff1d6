//! Conquest: two players own all cells, and take each other's territories in turn.

mod encode;
mod explain;
mod export;
mod flood;
mod generate;
mod params;
mod runs;

pub(crate) use explain::Explanation;
pub(crate) use params::{Conquest, Table};

use crate::answer::Answer;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::grid::Board;
use crate::model::game::Search;
use crate::options::Strategy;
use encode::Territories;

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    rules: &'a Conquest,
    territories: Territories<'a>,
    search: Search,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Conquest, strategy: Strategy) -> Self {
        Self {
            rules,
            territories: Territories::new(rules),
            search: Search::new(strategy == Strategy::Tuned),
        }
    }

    pub(crate) fn solve(
        &mut self,
        board: &Board,
        answer: &mut Answer,
        meter: &mut Meter,
    ) -> Result<()> {
        let position = self.territories.encode(board, meter)?;
        meter.stats.nodes += position.node_count();
        meter.stats.edges += position.edge_count();
        answer.set_winner(self.rules.symbol(self.search.winner(position, meter)?));
        Ok(())
    }
}
