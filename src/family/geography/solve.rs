//! Board to matching to answer, under both strategies.

use super::{Geography, Matching, Winners};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::family::{Settings, Strategy};
use crate::grid::{Board, Cell};
use crate::model::matching::{GridMatcher, textbook};

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    rules: &'a Geography,
    strategy: Strategy,
    matching: Matching,
    /// For the moves of the square grid.
    grid: Option<GridMatcher>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Geography, settings: &Settings) -> Self {
        Self {
            rules,
            strategy: settings.strategy,
            matching: Matching::default(),
            grid: rules.has_four_steps().then(GridMatcher::default),
        }
    }

    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Winners> {
        meter.figures().nodes += board.count();
        match (self.strategy, &mut self.grid) {
            (Strategy::Textbook, _) => self.stored(board, meter),
            // A single row or column would leave most of each block empty.
            (Strategy::Tuned, Some(grid)) if board.rows().min(board.cols()) > 1 => {
                in_blocks(grid, board, meter)
            }
            (Strategy::Tuned, _) => self
                .matching
                .maximize(self.rules, board, meter)
                .map(|()| self.matching.winners(board)),
        }
    }

    fn stored(&self, board: &Board, meter: &mut Meter) -> Result<Winners> {
        let parts = "open cells for textbook matching; the tuned strategy has no such limit";
        limits::check(board.count(), limits::TEXTBOOK_NODES, "the board", parts)?;
        let cells: Vec<Cell> = board.set_cells().collect();
        let graph = self.rules.encode(board, &cells, meter)?;
        meter.figures().edges += graph.edge_count();
        let mut second = Board::filled(board.size(), false);
        let avoidable = textbook::avoidable(&graph, meter)?;
        cells.into_iter().zip(avoidable).for_each(|(cell, lost)| second.set(cell, lost));
        Ok(Winners { second })
    }
}

fn in_blocks(grid: &mut GridMatcher, board: &Board, meter: &mut Meter) -> Result<Winners> {
    grid.maximize((0..board.rows()).map(|row| board.row(row)), board.cols(), meter)?;
    let mut second = Board::filled(board.size(), false);
    for row in 0..board.rows() {
        let words = second.row_mut(row);
        for (at, lost) in grid.avoidable(row).enumerate() {
            words[at / 8] |= u64::from(lost) << (at % 8 * 8);
        }
    }
    Ok(Winners { second })
}
