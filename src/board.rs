//! Boards, a bit for each cell, and the geometry that all families share.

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

    pub(crate) fn plus(self, other: Self) -> Self {
        Self { down: self.down + other.down, right: self.right + other.right }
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

    fn words_per_row(&self) -> usize {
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

/// The positions of a word's set bits, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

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

/// Fills `text` from the bits of a row: `symbols[1]` for a set bit, else `symbols[0]`.
#[inline]
pub(crate) fn spell_row(row: &[u64], symbols: [u8; 2], text: &mut [u8]) {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let eight = |at: usize| {
        let bits = row[at / 8] >> (at % 8 * 8) & 0xff;
        // Byte i keeps bit i, which the addition carries to the top of that byte.
        let flags = ((((bits * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7) & ONES;
        ((u64::from(symbols[0]) * ONES) ^ (flags * u64::from(symbols[0] ^ symbols[1])))
            .to_le_bytes()
    };
    let (chunks, rest) = text.as_chunks_mut::<8>();
    for (at, chunk) in chunks.iter_mut().enumerate() {
        *chunk = eight(at);
    }
    if !rest.is_empty() {
        rest.iter_mut().zip(eight(chunks.len())).for_each(|(slot, symbol)| *slot = symbol);
    }
}
