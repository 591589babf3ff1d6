//! A tile in one orientation, and where it fits.

use std::fmt;

use crate::grid::{Board, Cell, Offset, Size};

/// A shape on the board. The order is that of the anchors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    /// The first cell that it covers, in row-major order.
    pub anchor: Cell,
    /// An index into the rules' shapes.
    pub shape: u32,
}

impl Placement {
    /// The one of the `sorted` tiles that starts at `anchor`. There must be one.
    pub(crate) fn starting_at(anchor: Cell, sorted: &[Self]) -> Self {
        sorted[sorted.partition_point(|tile| tile.anchor < anchor)]
    }

    /// A name without spaces, such as `tile(r2c5,shape1)`.
    pub(crate) fn name(self) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "tile({},shape{})", self.anchor.name(), self.shape + 1))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// From the anchor, in row-major order.
    pub cells: Vec<Offset>,
    /// The symbol that each of those cells shows. Empty where tiles show colors.
    pub shown: Vec<u8>,
    /// An index into the rules' tiles.
    pub tile: u32,
    /// Each row of the bounding box as bits.
    rows: Vec<u64>,
    width: usize,
    /// The anchor's column in the bounding box.
    anchor_col: usize,
}

impl Shape {
    fn new(mut cells: Vec<Offset>) -> Self {
        cells.sort_unstable();
        let to_anchor = cells[0].opposite();
        cells.iter_mut().for_each(|cell| *cell = cell.plus(to_anchor));
        let left = cells.iter().map(|cell| cell.right).min().unwrap_or(0);
        let right = cells.iter().map(|cell| cell.right).max().unwrap_or(0);
        let mut rows = vec![0; cells[cells.len() - 1].down as usize + 1];
        cells.iter().for_each(|cell| rows[cell.down as usize] |= 1 << (cell.right - left));
        let (width, anchor_col) = ((right - left + 1) as usize, -left as usize);
        Self { cells, shown: Vec::new(), tile: 0, rows, width, anchor_col }
    }

    /// The shape of `cells`, which are not empty, and its images. Some may be equal.
    pub(crate) fn orientations(cells: Vec<Offset>, rotate: bool, reflect: bool) -> Vec<Self> {
        let mirrored = reflect
            .then(|| cells.iter().map(|cell| Offset { right: -cell.right, ..*cell }).collect());
        let mut shapes = Vec::new();
        for mut cells in [cells].into_iter().chain(mirrored) {
            for _ in 0..if rotate { 4 } else { 1 } {
                shapes.push(Self::new(cells.clone()));
                cells
                    .iter_mut()
                    .for_each(|cell| *cell = Offset { down: cell.right, right: -cell.down });
            }
        }
        shapes
    }

    /// The size of its bounding box, and where in that its anchor is.
    pub(crate) fn outline(&self) -> (Size, Cell) {
        (Size { rows: self.rows.len(), cols: self.width }, Cell::new(0, self.anchor_col))
    }

    /// Whether steps by `offsets`, in either direction, lead from each of its cells to each other.
    pub(crate) fn is_connected_by(&self, offsets: &[Offset]) -> bool {
        let (mut reached, mut next) = (vec![self.cells[0]], 0);
        while let Some(&cell) = reached.get(next) {
            next += 1;
            for other in Offset::both_ways(offsets).map(|offset| cell.plus(offset)) {
                if self.cells.binary_search(&other).is_ok() && !reached.contains(&other) {
                    reached.push(other);
                }
            }
        }
        reached.len() == self.cells.len()
    }

    /// The shape as a rule file draws it.
    pub(crate) fn drawing(&self) -> impl Iterator<Item = String> {
        let draw = |row: &u64| {
            (0..self.width).map(|col| if row >> col & 1 == 1 { '#' } else { '.' }).collect()
        };
        self.rows.iter().map(draw)
    }

    /// Whether all its cells are set on `board` when its anchor is at `anchor`.
    #[inline(always)]
    pub(crate) fn fits(&self, board: &Board, anchor: Cell) -> bool {
        let Some(left) = anchor.col().checked_sub(self.anchor_col) else { return false };
        if left + self.width > board.cols() || anchor.row() + self.rows.len() > board.rows() {
            return false;
        }
        let mut missing = 0;
        self.each_word(board.words_per_row(), anchor.row(), left, |index, mask| {
            missing |= mask & !board.words()[index]
        });
        missing == 0
    }

    /// Clears its cells on `board`, where it must fit.
    #[inline(always)]
    pub(crate) fn cut(&self, board: &mut Board, anchor: Cell) {
        let (stride, words) = (board.words_per_row(), board.words_mut());
        self.each_word(stride, anchor.row(), anchor.col() - self.anchor_col, |index, mask| {
            words[index] &= !mask
        });
    }

    /// Visits the words of a board that the bounding box at `top` and `left` reaches, each with
    /// the shape's bits in it.
    #[inline(always)]
    fn each_word(
        &self,
        words_per_row: usize,
        top: usize,
        left: usize,
        mut visit: impl FnMut(usize, u64),
    ) {
        let (mut index, shift) = (top * words_per_row + left / 64, left % 64);
        let straddles = shift + self.width > 64;
        for &mask in &self.rows {
            visit(index, mask << shift);
            if straddles {
                visit(index + 1, mask >> (64 - shift));
            }
            index += words_per_row;
        }
    }
}
