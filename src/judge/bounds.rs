//! The sizes of input that a judge gives. They bound generated input, never solving.

use crate::grid::Size;

#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgeBounds {
    pub max_cases: usize,
    pub smallest: Size,
    pub largest: Size,
    /// Whether the rule file states the most cases, rows and columns. If not, those above are
    /// defaults for generated input, which no judge promises.
    pub stated: [bool; 3],
}

impl JudgeBounds {
    /// The longest side of a board.
    pub(crate) fn max_size(&self) -> usize {
        self.largest.rows.max(self.largest.cols)
    }

    /// These bounds with another `largest` size. If it is below the smallest, there is no smallest.
    #[cfg(feature = "cli")]
    pub(crate) fn up_to(self, largest: Size) -> Self {
        let is_below = largest.rows < self.smallest.rows || largest.cols < self.smallest.cols;
        let smallest = if is_below { Size { rows: 1, cols: 1 } } else { self.smallest };
        Self { smallest, largest, ..self }
    }

    /// The size within the bounds that is nearest to `size`.
    pub(crate) fn clamp(&self, size: Size) -> Size {
        Size {
            rows: size.rows.clamp(self.smallest.rows, self.largest.rows),
            cols: size.cols.clamp(self.smallest.cols, self.largest.cols),
        }
    }
}
