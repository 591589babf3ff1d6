//! Board to matching to answer, under both strategies.

use std::ops::Range;

use super::{Geography, Winners};
use crate::base::bits::spell_row;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::family::{Settings, Strategy};
use crate::grid::{Board, Cell, Frame, Lattice, Offset};
use crate::model::matching::{Graph, GridMatcher, Matcher, Node, textbook};

const SQUARE_GRID: [Offset; 2] = [Offset { down: 0, right: 1 }, Offset { down: 1, right: 0 }];

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    rules: &'a Geography,
    strategy: Strategy,
    frame: Frame,
    strides: Vec<i32>,
    matcher: Matcher,
    /// For the moves of the square grid, unless the matching itself is wanted.
    grid: Option<GridMatcher>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Geography, settings: &Settings) -> Self {
        Self {
            rules,
            strategy: settings.strategy,
            frame: Frame::default(),
            strides: Vec::new(),
            matcher: Matcher::default(),
            grid: (rules.moves == SQUARE_GRID).then(GridMatcher::default),
        }
    }

    /// A tuned solver that can be asked for [`Self::mate`].
    pub(super) fn tuned(rules: &'a Geography) -> Self {
        Self { grid: None, ..Self::new(rules, &Settings::default()) }
    }

    pub(crate) fn solve(&mut self, board: &Board, meter: &mut Meter) -> Result<Winners> {
        meter.figures().nodes += board.count();
        match (self.strategy, &mut self.grid) {
            (Strategy::Textbook, _) => self.stored(board, meter),
            // A single row or column would leave most of each block empty.
            (Strategy::Tuned, Some(grid)) if board.rows().min(board.cols()) > 1 => {
                in_blocks(grid, board, meter)
            }
            (Strategy::Tuned, _) => self.implicit(board, meter),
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

    fn implicit(&mut self, board: &Board, meter: &mut Meter) -> Result<Winners> {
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
        let mut second = Board::filled(board.size(), false);
        for row in 0..board.rows() {
            for (word, col) in second.row_mut(row).iter_mut().zip((0..).step_by(64)) {
                let lost = self.matcher.avoidable((row_start(row) + col) as Node);
                let bits = lost.take((board.cols() - col).min(64)).zip(0..);
                *word = bits.fold(0, |word, (lost, bit)| word | u64::from(lost) << bit);
            }
        }
        Ok(Winners { second })
    }

    /// After a solve by [`Self::tuned`]: the cell that the maximum matching pairs with `cell`.
    pub(super) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.matcher.mate(self.frame.index(cell) as Node).map(|mate| self.frame.cell(mate as usize))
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

fn maximize(
    graph: impl Graph,
    cells: Range<Node>,
    matcher: &mut Matcher,
    meter: &mut Meter,
) -> Result<()> {
    matcher.greedy(graph, cells, meter)?;
    matcher.complete(graph, meter)
}
