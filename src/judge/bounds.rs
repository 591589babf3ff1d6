//! The sizes of input that a judge gives. They bound generated input, never solving.

use crate::grid::Size;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub max_cases: usize,
    pub smallest: Size,
    pub largest: Size,
    /// Whether the rule file states the most cases, rows and columns. If not, those above are
    /// defaults for generated input, which no judge promises.
    pub stated: [bool; 3],
}

impl Bounds {
    /// The longest side of a board.
    pub(crate) fn max_size(&self) -> usize {
        self.largest.rows.max(self.largest.cols)
    }

    /// The size within the bounds that is nearest to `size`.
    pub(crate) fn clamp(&self, size: Size) -> Size {
        Size {
            rows: size.rows.clamp(self.smallest.rows, self.largest.rows),
            cols: size.cols.clamp(self.smallest.cols, self.largest.cols),
        }
    }
}
