//! Board to matching to answer, under both strategies.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Geography;
use super::lattice::Lattice;
use crate::answer::Answer;
use crate::base::bits::spell_row;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::meter::Meter;
use crate::grid::{Board, Cell, Frame, Offset};
use crate::model::matching::{Graph, Matcher, Node};
use crate::options::Strategy;

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    rules: &'a Geography,
    strategy: Strategy,
    frame: Frame,
    strides: Vec<i32>,
    matcher: Matcher,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Geography, strategy: Strategy) -> Self {
        Self {
            rules,
            strategy,
            frame: Frame::default(),
            strides: Vec::new(),
            matcher: Matcher::default(),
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
        meter.stats.nodes += board.count();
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
        meter.stats.edges += graph.edge_count();
        self.matcher.maximum(&graph, meter)?;
        self.matcher.complete(&graph, meter)?;
        answer.set_grid(board, [self.rules.blocked, self.rules.first_wins]);
        for (&cell, _) in
            cells.iter().zip(self.matcher.avoidable(0)).filter(|&(_, avoidable)| avoidable)
        {
            answer.set(cell, self.rules.second_wins);
        }
        Ok(())
    }

    fn implicit(&mut self, board: &Board, answer: &mut Answer, meter: &mut Meter) -> Result<()> {
        let moves =
            Offset::both_ways(&self.rules.moves).filter(|&offset| board.size().spans(offset));
        let frame = Frame::new(board.size(), moves.clone());
        self.frame = frame;
        self.strides.clear();
        self.strides.extend(moves.map(|offset| frame.stride(offset) as i32));
        let row_start = |row| frame.index(Cell::new(row, 0));
        self.matcher.reset(frame.len(), |open| {
            for row in 0..board.rows() {
                spell_row(board.row(row), [0, 1], &mut open[row_start(row)..][..board.cols()]);
            }
        });
        let cells = row_start(0) as Node..row_start(board.rows()) as Node;
        // With a known number of moves, the compiler unrolls the loops over them.
        match self.strides[..] {
            [a, b, c, d] => {
                maximize(&Lattice::new(frame, [a, b, c, d]), cells, &mut self.matcher, meter)?
            }
            [a, b, c, d, e, f, g, h] => maximize(
                &Lattice::new(frame, [a, b, c, d, e, f, g, h]),
                cells,
                &mut self.matcher,
                meter,
            )?,
            ref strides => {
                maximize(&Lattice::new(frame, strides), cells, &mut self.matcher, meter)?
            }
        }
        answer.set_grid(board, [self.rules.blocked, self.rules.first_wins]);
        let second_wins = self.rules.second_wins;
        for row in 0..board.rows() {
            for (symbol, avoidable) in
                answer.row_mut(row).iter_mut().zip(self.matcher.avoidable(row_start(row) as Node))
            {
                *symbol = select_unpredictable(avoidable, second_wins, *symbol);
            }
        }
        Ok(())
    }

    /// After a tuned solve: the cell that the maximum matching pairs with `cell`.
    pub(super) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.matcher.mate(self.frame.index(cell) as Node).map(|mate| self.frame.cell(mate as usize))
    }
}

fn maximize(
    graph: impl Graph,
    cells: Range<Node>,
    matcher: &mut Matcher,
    meter: &mut Meter,
) -> Result<()> {
    matcher.greedy(graph, cells, meter)?;
    matcher.complete(graph, meter)
}
