//! Smaller versions of a board. Givens move with their cells, and go with them.

use std::iter::successors;
use std::ops::Range;

use crate::grid::{Board, Cell, Given, Size};

/// Inner rows and columns are dropped one by one only from boards up to this long.
pub(super) const LONGEST_THINNED: usize = 40;

/// Runs of `0..len`, from the whole down to single items, the last ones first.
pub(super) fn chunks(len: usize) -> impl Iterator<Item = Range<usize>> {
    halvings(len).flat_map(move |size| {
        (0..len).step_by(size).rev().map(move |start| start..len.min(start + size))
    })
}

fn halvings(start: usize) -> impl Iterator<Item = usize> {
    successors((start > 0).then_some(start), |&size| (size > 1).then(|| size.div_ceil(2)))
}

pub(super) fn without(board: &Board, cells: impl Iterator<Item = Cell>) -> Board {
    let mut cleared = board.clone();
    cells.for_each(|cell| cleared.set(cell, false));
    cleared.with_givens(board.givens().to_vec())
}

/// A run of rows and a run of columns to take out. One of them may be empty.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Cut(Range<usize>, Range<usize>);

impl Cut {
    /// The cuts that leave at least `least` of a board of `size`, the widest first.
    pub(super) fn all(size: Size, least: Size) -> Vec<Self> {
        let spare = [size.rows.saturating_sub(least.rows), size.cols.saturating_sub(least.cols)];
        let ends = |len: usize, width: usize| [len - width..len, 0..width];
        let mut cuts = Vec::new();
        for width in halvings(spare[0].max(spare[1])) {
            let (rows, cols) =
                (ends(size.rows, width.min(spare[0])), ends(size.cols, width.min(spare[1])));
            cuts.extend(
                rows.iter().flat_map(|rows| cols.clone().map(|cols| Self(rows.clone(), cols))),
            );
            cuts.extend(rows.map(|rows| Self(rows, 0..0)));
            cuts.extend(cols.map(|cols| Self(0..0, cols)));
        }
        if size.rows.max(size.cols) <= LONGEST_THINNED {
            // Two at a time keeps the parity that many boards depend on.
            let inner = |len: usize, spare: usize| {
                [2, 1].into_iter().filter(move |&width| width <= spare).flat_map(move |width| {
                    (1..len.saturating_sub(width)).map(move |start| start..start + width)
                })
            };
            cuts.extend(inner(size.rows, spare[0]).map(|rows| Self(rows, 0..0)));
            cuts.extend(inner(size.cols, spare[1]).map(|cols| Self(0..0, cols)));
        }
        cuts
    }

    pub(super) fn takes(&self, cell: Cell) -> bool {
        self.0.contains(&cell.row()) || self.1.contains(&cell.col())
    }

    pub(super) fn apply(&self, board: &Board) -> Board {
        let Self(rows, cols) = self;
        let gap =
            |index: usize, gone: &Range<usize>| if index < gone.start { 0 } else { gone.len() };
        let gaps = |cell: Cell| (gap(cell.row(), rows), gap(cell.col(), cols));
        let size = Size { rows: board.rows() - rows.len(), cols: board.cols() - cols.len() };
        let smaller = Board::from_fn(size, |cell| {
            let (down, right) = gaps(cell);
            board.get(Cell::new(cell.row() + down, cell.col() + right))
        });
        let kept = board.givens().iter().filter(|given| !self.takes(given.cell));
        let moved = kept.map(|&Given { cell, symbol }| {
            let (up, left) = gaps(cell);
            Given { cell: Cell::new(cell.row() - up, cell.col() - left), symbol }
        });
        smaller.with_givens(moved.collect())
    }
}
