//! The size of a board as people give it, such as 3x4x5, and the board that it stands for.

use std::fmt;

use super::{Board, Cell, Layout, SQUARE, Size, Tessellation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dimensions {
    pub grid: &'static Tessellation,
    /// Of one layer. Only for squares and cubes are its columns those of the picture.
    pub sides: Size,
    /// It is 1 on a flat grid.
    pub layers: usize,
}

impl Dimensions {
    /// Its rows, columns and layers.
    pub(crate) fn lengths(self) -> [usize; 3] {
        [self.sides.rows, self.sides.cols, self.layers]
    }

    /// The same with what `length` makes of each one's index and value. A flat grid keeps its one layer.
    pub(crate) fn map(self, mut length: impl FnMut(usize, usize) -> usize) -> Self {
        let sides = Size { rows: length(0, self.sides.rows), cols: length(1, self.sides.cols) };
        Self {
            sides,
            layers: if self.grid.has_layers { length(2, self.layers) } else { 1 },
            ..self
        }
    }

    pub(crate) fn longest(self) -> usize {
        self.sides.rows.max(self.sides.cols).max(self.layers)
    }

    pub(crate) fn cells(self) -> usize {
        self.sides.area().saturating_mul(self.layers).saturating_mul(self.grid.kinds as usize)
    }

    /// The places of the board's picture, spaces included.
    pub(crate) fn area(self) -> usize {
        self.picture().area()
    }

    /// The picture's columns for one layer of one row.
    fn row_width(self) -> usize {
        self.sides.cols.saturating_mul(self.grid.columns_per_side)
    }

    /// The column at which `row` starts.
    fn indentation(self, row: usize) -> usize {
        let (slant, last) = (self.grid.slant, self.sides.rows.saturating_sub(1));
        slant.unsigned_abs().saturating_mul(if slant < 0 { last - row } else { row })
    }

    /// The size of the board's picture.
    pub(crate) fn picture(self) -> Size {
        let (rows, width) = (self.sides.rows, self.row_width());
        if self.grid.has_layers {
            return Size { rows, cols: width.saturating_add(1).saturating_mul(self.layers) - 1 };
        }
        // A row of hexagons ends before the last of its columns.
        let last = self.grid.columns_per_side as i32 - 1;
        let unused = usize::from(self.grid.point(0, 0, last).is_none());
        let slant = self.indentation(0).max(self.indentation(rows.saturating_sub(1)));
        Size { rows, cols: width.saturating_add(slant).saturating_sub(unused) }
    }

    /// The board, with all cells set or all clear.
    pub(crate) fn board(self, is_set: bool) -> Board {
        let (size, grid) = (self.picture(), self.grid);
        let layout = match grid.has_layers {
            true => Layout::in_layers(grid, self.row_width()),
            false => Layout::flat(grid, self.indentation(0)),
        };
        if layout == Layout::default() {
            return Board::filled(size, is_set);
        }
        let is_cell = |cell: Cell| {
            let in_row = cell.col().wrapping_sub(self.indentation(cell.row()));
            (grid.has_layers || in_row < self.row_width()) && layout.point_at(cell).is_some()
        };
        Board::outlined(size, layout, is_cell).with_cells(|_| is_set)
    }
}

/// A rectangle of squares.
impl From<Size> for Dimensions {
    fn from(sides: Size) -> Self {
        Self { grid: &SQUARE, sides, layers: 1 }
    }
}

impl Board {
    /// On a grid whose rows slant, the columns are those of the longest row.
    pub(crate) fn dimensions(&self) -> Dimensions {
        let (Size { rows, mut cols }, layout) = (self.size(), self.layout());
        let (grid, mut layers) = (layout.grid, 1);
        if let Some(layer_cols) = layout.layer_cols() {
            (layers, cols) = ((cols + 1) / (layer_cols + 1), layer_cols);
        } else if grid.slant != 0 {
            let width = |row| {
                let cells = (0..cols).filter(|&col| self.has(Cell::new(row, col)));
                Some(cells.clone().next_back()? - cells.clone().next()? + 1)
            };
            cols = (0..rows).filter_map(width).max().unwrap_or(0).div_ceil(grid.columns_per_side);
        }
        Dimensions { grid, sides: Size { rows, cols }, layers }
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sides.fmt(f)?;
        if self.grid.has_layers { write!(f, "x{}", self.layers) } else { Ok(()) }
    }
}
