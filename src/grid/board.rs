//! Boards, a bit for each cell.

use super::{Cell, Size};
use crate::base::bits::Ones;

/// One case of a puzzle: a rectangle in which each cell holds one of the rules' two input symbols.
///
/// Boards come from [`Rules::board`](crate::Rules::board) and
/// [`Rules::read`](crate::Rules::read).
// A set bit is an open cell, or in conquest a cell of the first player. Each row starts a word,
// and the bits past its end are clear.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    words: Vec<u64>,
}

impl Board {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.size.cols
    }

    /// A board without rows.
    pub(crate) fn empty() -> Self {
        Self { size: Size::default(), words: Vec::new() }
    }

    pub(crate) fn from_fn(size: Size, mut is_set: impl FnMut(Cell) -> bool) -> Self {
        let mut board = Self { size, words: vec![0; size.rows * size.cols.div_ceil(64)] };
        size.cells().for_each(|cell| board.set(cell, is_set(cell)));
        board
    }

    /// Makes this a copy of `other`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.size = other.size;
        self.words.clone_from(&other.words);
    }

    /// Empties the board and hands out its words, for a reader to fill before [`Self::seal`].
    pub(crate) fn refill(&mut self) -> &mut Vec<u64> {
        self.size = Size::default();
        self.words.clear();
        &mut self.words
    }

    pub(crate) fn seal(&mut self, size: Size) {
        debug_assert_eq!(self.words.len(), size.rows * size.cols.div_ceil(64));
        self.size = size;
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// All rows, one after the other.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub(crate) fn words_per_row(&self) -> usize {
        self.size.cols.div_ceil(64)
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let words = self.words_per_row();
        &mut self.words[row * words..][..words]
    }

    /// Whether `cell` is on the board and set.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> bool {
        self.size.contains(cell)
            && self.row(cell.row())[cell.col() / 64] >> (cell.col() % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, value: bool) {
        let word = &mut self.row_mut(cell.row())[cell.col() / 64];
        *word = *word & !(1 << (cell.col() % 64)) | u64::from(value) << (cell.col() % 64);
    }

    /// The number of set cells.
    pub(crate) fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The set cells, in row-major order.
    pub(crate) fn set_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |row| {
            let words = self.row(row).iter().enumerate();
            words.flat_map(move |(at, &word)| {
                Ones(word).map(move |bit| Cell::new(row, at * 64 + bit))
            })
        })
    }
}
