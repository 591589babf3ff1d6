//! Cell numbers that make an offset one addition.

use super::{Cell, Offset, Size};

/// Numbers the cells of a board inside a margin, so that an offset becomes one addition that
/// needs no test for the border.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    width: usize,
    origin: usize,
    len: usize,
}

impl Frame {
    /// A frame for those of `offsets` that `size` spans. It is at most 6 times the board.
    pub(crate) fn new(size: Size, offsets: impl Iterator<Item = Offset>) -> Self {
        let (mut down, mut right) = (0, 0);
        for offset in offsets.filter(|&offset| size.spans(offset)) {
            down = down.max(offset.down.unsigned_abs() as usize);
            right = right.max(offset.right.unsigned_abs() as usize);
        }
        let width = size.cols + right;
        let origin = down * width + right;
        Self { width, origin, len: 2 * origin + size.rows * width }
    }

    pub(crate) fn len(self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        self.origin + cell.row() * self.width + cell.col()
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new((index - self.origin) / self.width, (index - self.origin) % self.width)
    }

    /// What to add to a cell's index to move by `offset`.
    pub(crate) fn stride(self, offset: Offset) -> isize {
        offset.down as isize * self.width as isize + offset.right as isize
    }
}
