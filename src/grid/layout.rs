//! How the rows and columns of one picture stand for the cells of its grid.

use super::{Cell, Offset, Point, SQUARE, Tessellation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub grid: &'static Tessellation,
    /// The column of the picture's first symbol.
    first_col: u32,
    /// The columns from one layer to the next, with the space between them. It is 0 on a flat grid.
    pitch: u32,
}

impl Default for Layout {
    fn default() -> Self {
        Self::flat(&SQUARE, 0)
    }
}

impl Layout {
    pub(super) fn flat(grid: &'static Tessellation, first_col: usize) -> Self {
        Self { grid, first_col: first_col as u32, pitch: 0 }
    }

    pub(super) fn in_layers(grid: &'static Tessellation, layer_cols: usize) -> Self {
        Self { grid, first_col: 0, pitch: layer_cols as u32 + 1 }
    }

    /// The columns of one layer, if the grid has layers.
    pub(crate) fn layer_cols(self) -> Option<usize> {
        (self.pitch as usize).checked_sub(1)
    }

    /// The grid's cell at this place in the picture, if one can be there.
    pub(crate) fn point_at(self, cell: Cell) -> Option<Point> {
        let (row, col) = (cell.row() as i32, cell.col() as u32);
        match col.checked_div(self.pitch) {
            None => self.grid.point(row, 0, col.wrapping_sub(self.first_col) as i32),
            Some(_) if col % self.pitch + 1 == self.pitch => None,
            Some(layer) => self.grid.point(row, layer as i32, (col % self.pitch) as i32),
        }
    }

    /// The same for a `cell` that a board has.
    pub(crate) fn point(self, cell: Cell) -> Point {
        self.point_at(cell).unwrap_or_default()
    }

    /// How far `step` leads in the picture, from any cell where it leads somewhere.
    #[inline]
    pub(crate) fn offset(self, step: Point) -> Offset {
        Offset { down: step.row, right: step.col + step.layer * self.pitch as i32 }
    }

    /// Where `step` leads from a `cell` of the board, if anywhere. That may be off the board.
    #[inline]
    pub(crate) fn step(self, cell: Cell, step: Point) -> Option<Cell> {
        let to = cell.step(self.offset(step));
        (self.grid.is_uniform() || self.point_at(to) == Some(self.point(cell) + step)).then_some(to)
    }

    /// The cells that are one of `steps` away, either way. They may lie off the board.
    pub(crate) fn around(self, cell: Cell, steps: &[Point]) -> impl Iterator<Item = Cell> {
        Point::both_ways(steps).filter_map(move |step| self.step(cell, step))
    }

    /// The most rows, columns or layers between two cells.
    pub(crate) fn distance(self, one: Cell, other: Cell) -> u32 {
        let Point { row, layer, col, .. } = self.point(one) - self.point(other);
        row.abs().max(layer.abs()).max(col.abs()).unsigned_abs()
    }
}
