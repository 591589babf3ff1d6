//! Board to matching to answer, under both strategies.

use super::Geography;
use super::lattice::Lattice;
use crate::answer::Answer;
use crate::board::{Board, Cell};
use crate::error::Result;
use crate::limits;
use crate::meter::Meter;
use crate::model::matching::{Forest, Matching};
use crate::options::Strategy;

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    rules: &'a Geography,
    strategy: Strategy,
    lattice: Lattice,
    matching: Matching,
    forest: Forest,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Geography, strategy: Strategy) -> Self {
        Self {
            rules,
            strategy,
            lattice: Lattice::default(),
            matching: Matching::default(),
            forest: Forest::default(),
        }
    }

    pub(super) fn tuned(rules: &'a Geography) -> Self {
        Self::new(rules, Strategy::Tuned)
    }

    pub(crate) fn solve(
        &mut self,
        board: &Board,
        answer: &mut Answer,
        meter: &mut Meter,
    ) -> Result<()> {
        match self.strategy {
            Strategy::Textbook => self.stored(board, answer, meter),
            Strategy::Tuned => self.implicit(board, answer, meter),
        }
    }

    fn stored(&mut self, board: &Board, answer: &mut Answer, meter: &mut Meter) -> Result<()> {
        let parts = "open cells for textbook matching; the tuned strategy has no such limit";
        limits::check(board.count(), limits::TEXTBOOK_NODES, "the board", parts)?;
        let cells: Vec<Cell> = board.set_cells().collect();
        let graph = self.rules.encode(board, &cells, meter)?;
        meter.stats.nodes += graph.node_count();
        meter.stats.edges += graph.edge_count();
        self.matching.maximum(&graph, meter)?;
        self.forest.complete(&graph, &mut self.matching, meter)?;
        answer.set_grid(board, [self.rules.blocked, self.rules.first_wins]);
        for (&cell, _) in cells.iter().zip(0..).filter(|&(_, node)| self.forest.is_avoidable(node))
        {
            answer.set(cell, self.rules.second_wins);
        }
        Ok(())
    }

    fn implicit(&mut self, board: &Board, answer: &mut Answer, meter: &mut Meter) -> Result<()> {
        self.lattice.load(board, &self.rules.moves);
        self.matching.greedy(&self.lattice, meter)?;
        self.forest.complete(&self.lattice, &mut self.matching, meter)?;
        answer.set_grid(board, [self.rules.blocked, self.rules.first_wins]);
        for row in 0..board.rows() {
            let first = self.lattice.frame.index(Cell::new(row, 0)) as u32;
            for (symbol, node) in answer.row_mut(row).iter_mut().zip(first..) {
                *symbol =
                    if self.forest.is_avoidable(node) { self.rules.second_wins } else { *symbol };
            }
        }
        Ok(())
    }

    /// After a tuned solve: the cell that the maximum matching pairs with `cell`.
    pub(super) fn mate(&self, cell: Cell) -> Option<Cell> {
        let frame = self.lattice.frame;
        self.matching.mate(frame.index(cell) as u32).map(|mate| frame.cell(mate as usize))
    }
}
