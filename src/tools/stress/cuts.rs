//! Smaller versions of a board. Givens move with their cells, and go with them.

use std::iter::successors;
use std::ops::Range;

use crate::grid::{Board, Cell, Dimensions};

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

/// Runs of rows, of columns and of layers to take out. Not all are empty. Columns are those of the
/// picture, or of each of its layers.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Cut([Range<usize>; 3]);

impl Cut {
    /// The cuts that leave at least `least` of the rows, columns and layers of `board`, the widest first.
    pub(super) fn all(board: &Board, least: Dimensions) -> Vec<Self> {
        let cols = board.layout().layer_cols().unwrap_or(board.cols());
        let lengths = [board.rows(), cols, board.dimensions().layers];
        let spare = [0, 1, 2].map(|side| lengths[side].saturating_sub(least.lengths()[side]));
        let only = |side: usize, run: Range<usize>| {
            Self([0, 1, 2].map(|own| if own == side { run.clone() } else { 0..0 }))
        };
        let mut cuts = Vec::new();
        for width in halvings(spare.into_iter().fold(0, usize::max)) {
            let ends = |side: usize| {
                let (length, width) = (lengths[side], width.min(spare[side]));
                [length - width..length, 0..width]
            };
            cuts.extend(
                ends(0)
                    .into_iter()
                    .flat_map(|rows| ends(1).map(|cols| Self([rows.clone(), cols, 0..0]))),
            );
            cuts.extend((0..3).flat_map(|side| ends(side).map(|run| only(side, run))));
        }
        if lengths.iter().all(|&length| length <= LONGEST_THINNED) {
            // Two at a time keeps the parity that many boards depend on.
            for (side, width) in (0..3).flat_map(|side| [(side, 2), (side, 1)]) {
                let starts =
                    (1..lengths[side].saturating_sub(width)).filter(|_| width <= spare[side]);
                cuts.extend(starts.map(|start| only(side, start..start + width)));
            }
        }
        cuts.retain(|cut| !cut.0.iter().all(Range::is_empty));
        cuts
    }

    /// Whether it takes this place of the picture of `board`.
    pub(super) fn takes(&self, board: &Board, cell: Cell) -> bool {
        let pitch = board.layout().layer_cols().unwrap_or(board.cols()) + 1;
        let places = [cell.row(), cell.col() % pitch, cell.col() / pitch];
        self.0.iter().zip(places).any(|(run, place)| run.contains(&place))
    }
}
