//! Cells, the offsets between them, and the sizes of boards.

use std::fmt;

/// A cell, counted from 0. The order is row-major. People see it counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    row: u32,
    col: u32,
}

impl Cell {
    pub(crate) fn new(row: usize, col: usize) -> Self {
        Self { row: row as u32, col: col as u32 }
    }

    pub(crate) fn row(self) -> usize {
        self.row as usize
    }

    pub(crate) fn col(self) -> usize {
        self.col as usize
    }

    /// A step off the top or the left wraps around, to a cell that no board contains.
    pub(crate) fn step(self, offset: Offset) -> Self {
        Self {
            row: self.row.wrapping_add_signed(offset.down),
            col: self.col.wrapping_add_signed(offset.right),
        }
    }

    /// The cells that are one of `offsets` away, either way. They may lie off the board.
    pub(crate) fn around(self, offsets: &[Offset]) -> impl Iterator<Item = Self> {
        Offset::both_ways(offsets).map(move |offset| self.step(offset))
    }

    pub(crate) fn offset_to(self, other: Self) -> Offset {
        Offset {
            down: other.row as i32 - self.row as i32,
            right: other.col as i32 - self.col as i32,
        }
    }

    /// The number of king moves to `other`.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()).max(self.col().abs_diff(other.col()))
    }

    /// How many of the `sorted` cells come before this one: its index, if it is among them.
    pub(crate) fn rank(self, sorted: &[Self]) -> usize {
        sorted.partition_point(|&other| other < self)
    }

    /// A name without spaces or punctuation, such as `r2c5`.
    pub(crate) fn name(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "r{}c{}", self.row + 1, self.col + 1))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row + 1, self.col + 1)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row + 1, self.col + 1].serialize(serializer)
    }
}

/// The way from one cell to another. The order is row-major.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Offset {
    pub down: i32,
    pub right: i32,
}

impl Offset {
    pub(crate) fn opposite(self) -> Self {
        Self { down: -self.down, right: -self.right }
    }

    /// The offsets, and then their opposites.
    pub(crate) fn both_ways(offsets: &[Self]) -> impl Iterator<Item = Self> + Clone {
        offsets.iter().copied().chain(offsets.iter().map(|offset| offset.opposite()))
    }
}

/// The rows and columns of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub(crate) fn area(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row() < self.rows && cell.col() < self.cols
    }

    /// Whether some two cells are `offset` apart.
    pub(crate) fn spans(self, offset: Offset) -> bool {
        (offset.down.unsigned_abs() as usize) < self.rows
            && (offset.right.unsigned_abs() as usize) < self.cols
    }

    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
