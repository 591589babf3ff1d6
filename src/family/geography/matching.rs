//! A maximum matching of a board's open cells, with the board itself as the graph.

use std::ops::Range;

use super::{Geography, Winners};
use crate::base::bits::spell_row;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Cell, Frame, Lattice, Offset};
use crate::model::matching::{Graph, Matcher, Node};

#[derive(Clone, Default)]
pub(crate) struct Matching {
    frame: Frame,
    strides: Vec<i32>,
    pub(super) matcher: Matcher,
}

impl Matching {
    pub(crate) fn of(rules: &Geography, board: &Board, meter: &mut Meter) -> Result<Self> {
        let mut matching = Self::default();
        meter.figures().nodes += board.count();
        matching.maximize(rules, board, meter).map(|()| matching)
    }

    /// Starts over on `board`, in the memory that it has.
    pub(super) fn maximize(
        &mut self,
        rules: &Geography,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<()> {
        let moves = Offset::both_ways(&rules.moves).filter(|&offset| board.size().spans(offset));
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
        // With a known number of moves, the compiler unrolls the loops over them. That saves
        // up to a fifth of the time.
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
        Ok(())
    }

    /// Straight after [`Self::maximize`].
    pub(super) fn winners(&self, board: &Board) -> Winners {
        let row_start = |row| self.frame.index(Cell::new(row, 0));
        let mut second = Board::filled(board.size(), false);
        for row in 0..board.rows() {
            for (word, col) in second.row_mut(row).iter_mut().zip((0..).step_by(64)) {
                let lost = self.matcher.avoidable((row_start(row) + col) as Node);
                let bits = lost.take((board.cols() - col).min(64)).zip(0..);
                *word = bits.fold(0, |word, (lost, bit)| word | u64::from(lost) << bit);
            }
        }
        Winners { second }
    }

    /// The partner of a cell of the board.
    pub(crate) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.matcher.mate(self.frame.index(cell) as Node).map(|mate| self.frame.cell(mate as usize))
    }

    /// As [`Matcher::remove`].
    pub(super) fn remove(
        &mut self,
        cell: Cell,
        is_surely_covered: bool,
        meter: &mut Meter,
    ) -> Result<Option<Cell>> {
        let (graph, node) =
            (Lattice::new(self.frame, &self.strides[..]), self.frame.index(cell) as Node);
        Ok(self
            .matcher
            .remove(&graph, node, is_surely_covered, meter)?
            .map(|mate| self.frame.cell(mate as usize)))
    }

    /// As [`Matcher::restore`].
    pub(super) fn restore(&mut self, cell: Cell, was_covered: bool) {
        let graph = Lattice::new(self.frame, &self.strides[..]);
        self.matcher.restore(&graph, self.frame.index(cell) as Node, was_covered);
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
