//! The turns and mirror images of a square.

use super::Offset;

/// First the flips, and then the swap of rows and columns.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// The seven that are not the identity.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (1..8).map(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_cols: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    pub(crate) fn of(self, Offset { down, right }: Offset) -> Offset {
        let down = if self.flips_rows { -down } else { down };
        let right = if self.flips_cols { -right } else { right };
        if self.transposes { Offset { down: right, right: down } } else { Offset { down, right } }
    }

    /// The image of `offset`, both seen from the top left of a box whose bottom right is `last`.
    pub(crate) fn within(self, last: Offset, offset: Offset) -> Offset {
        let corner = self.of(last);
        self.of(offset).plus(Offset { down: -corner.down.min(0), right: -corner.right.min(0) })
    }
}
