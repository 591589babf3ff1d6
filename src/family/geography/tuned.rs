//! The tuned strategy: the same model as in [`textbook`](super::textbook), with matchers of our own.

use super::{Geography, Matching, Winners};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::Board;
use crate::model::matching::GridMatcher;

/// Keeps its memory from one board to the next.
pub(crate) struct Tuned<'a> {
    rules: &'a Geography,
    matching: Matching,
    /// For the moves of the square grid.
    grid: Option<GridMatcher>,
}

impl<'a> Tuned<'a> {
    pub(crate) fn new(rules: &'a Geography) -> Self {
        let grid = rules.has_four_steps().then(GridMatcher::default);
        Self { rules, matching: Matching::default(), grid }
    }

    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Winners> {
        meter.figures().nodes += board.count();
        match &mut self.grid {
            // A single row or column would leave most of each block empty.
            Some(grid) if board.rows().min(board.cols()) > 1 => in_blocks(grid, board, meter),
            _ => {
                self.matching.maximize(self.rules, board, meter)?;
                Ok(self.matching.winners(board))
            }
        }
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
