//! Boards, a bit for each cell.

use std::hash::{Hash, Hasher};

use super::{Cell, Size};
use crate::base::bits::Ones;

/// One case of a puzzle: a rectangle of the rules' input symbols. It is displayed as its rows.
///
/// Boards come from [`Rules::board`](crate::Rules::board), [`Rules::read`](crate::Rules::read) and
/// [`Rules::generate`](crate::Rules::generate).
///
/// ```
/// let board = gridsolve::Rules::builtin("tetrominoes")?.board(&["T..", "#.#"])?;
/// assert_eq!((board.cell(0, 0), board.cell(1, 2), board.cell(2, 0)), (Some('T'), Some('#'), None));
/// assert_eq!(board.to_string(), "T..\n#.#");
/// # Ok::<(), gridsolve::Error>(())
/// ```
// A set bit is an open cell, or in conquest a cell of the first player. Each row starts a word,
// and the bits past its end are clear.
#[derive(Clone, Debug)]
pub struct Board {
    size: Size,
    words: Vec<u64>,
    /// In row-major order, and on set cells only.
    givens: Vec<Given>,
    /// Of clear and of set cells. They are for display, and take no part in equality.
    pub(super) symbols: [u8; 2],
}

/// An open cell with a symbol of its own: what a tiling must show there, or a game's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Given {
    pub cell: Cell,
    pub symbol: u8,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.content() == other.content()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.content().hash(state);
    }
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

    /// The symbol in a row and column, both counted from 0, or `None` off the board.
    pub fn cell(&self, row: usize, col: usize) -> Option<char> {
        let cell = (row < self.rows() && col < self.cols()).then(|| Cell::new(row, col))?;
        Some(self.given(cell).unwrap_or(self.symbols[usize::from(self.get(cell))]).into())
    }

    fn content(&self) -> (Size, &[u64], &[Given]) {
        (self.size, &self.words, &self.givens)
    }

    /// This board, displayed with `symbols` for its clear and its set cells.
    pub(crate) fn shown_in(self, symbols: [u8; 2]) -> Self {
        Self { symbols, ..self }
    }

    pub(crate) fn givens(&self) -> &[Given] {
        &self.givens
    }

    pub(crate) fn given(&self, cell: Cell) -> Option<u8> {
        let found = self.givens.binary_search_by_key(&cell, |given| given.cell).ok()?;
        Some(self.givens[found].symbol)
    }

    /// This board with those of `givens` that lie on set cells, in place of its own.
    pub(crate) fn with_givens(mut self, mut givens: Vec<Given>) -> Self {
        givens.retain(|given| self.get(given.cell));
        givens.sort_unstable();
        givens.dedup_by_key(|given| given.cell);
        self.givens = givens;
        self
    }

    /// A board without rows.
    pub(crate) fn empty() -> Self {
        Self { size: Size::default(), words: Vec::new(), givens: Vec::new(), symbols: *b"#." }
    }

    /// A board whose cells are all set, or all clear.
    pub(crate) fn filled(size: Size, value: bool) -> Self {
        let row = (0..size.cols)
            .step_by(64)
            .map(|col| if value { u64::MAX >> (col + 64).saturating_sub(size.cols) } else { 0 });
        Self { size, words: row.collect::<Vec<_>>().repeat(size.rows), ..Self::empty() }
    }

    pub(crate) fn from_fn(size: Size, mut is_set: impl FnMut(Cell) -> bool) -> Self {
        let mut board = Self::filled(size, false);
        size.cells().for_each(|cell| board.set(cell, is_set(cell)));
        board
    }

    /// Empties the board, and hands out its words and givens for a reader to fill before
    /// [`Self::seal`].
    pub(crate) fn refill(&mut self) -> (&mut Vec<u64>, &mut Vec<Given>) {
        self.size = Size::default();
        self.words.clear();
        self.givens.clear();
        (&mut self.words, &mut self.givens)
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
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let words = self.words_per_row();
        &mut self.words[row * words..][..words]
    }

    /// Whether `cell` is on the board and set.
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> bool {
        self.size.contains(cell)
            && self.row(cell.row())[cell.col() / 64] >> (cell.col() % 64) & 1 == 1
    }

    /// Leaves the givens alone: after clearing a cell that has one, use [`Self::with_givens`].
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
