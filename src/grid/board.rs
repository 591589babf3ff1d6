//! Boards, a bit for each cell.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Cell, Layout, Map, SQUARE, Size};
use crate::base::bits::Ones;
use crate::base::error::{Error, Result};

/// One case of a puzzle: a picture in the rules' input symbols. It is displayed as its rows, or under rules with
/// regions as its map, with its rows beside that unless all its cells are open.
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
    /// The set cells that a tiling may leave bare, with their symbol. They are sorted, and have no given.
    optional: Vec<Given>,
    layout: Layout,
    /// Like `words`: the places of the picture that have no cell. Empty if there are none.
    spaces: Vec<u64>,
    /// Under rules with regions: the symbol of each cell's region.
    map: Option<Arc<Map>>,
    /// Of clear and of set cells. They are for display, and take no part in equality.
    pub(super) symbols: [u8; 2],
}

/// An open cell with a symbol of its own: what a tiling must show there, or a game's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Given {
    pub cell: Cell,
    pub symbol: u8,
}

/// The symbol of `cell` among the `sorted` ones.
fn symbol_at(sorted: &[Given], cell: Cell) -> Option<u8> {
    Some(sorted[sorted.binary_search_by_key(&cell, |given| given.cell).ok()?].symbol)
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.all_but_givens() == other.all_but_givens() && self.givens == other.givens
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.all_but_givens(), &self.givens).hash(state);
    }
}

impl Board {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns of its picture, spaces included.
    pub fn cols(&self) -> usize {
        self.size.cols
    }

    /// The symbol in a row and column, both counted from 0, or `None` off the board and at a space.
    pub fn cell(&self, row: usize, col: usize) -> Option<char> {
        let cell = (row < self.rows() && col < self.cols()).then(|| Cell::new(row, col));
        let cell = cell.filter(|&cell| self.has(cell))?;
        let own = self.given(cell).or(symbol_at(&self.optional, cell));
        Some(own.unwrap_or(self.symbols[usize::from(self.get(cell))]).into())
    }

    /// All that tells it from another board, but for its givens.
    pub(crate) fn all_but_givens(&self) -> impl Eq + Hash {
        (self.size, self.layout, &self.words, &self.spaces, &self.optional, &self.map)
    }

    pub(crate) fn map(&self) -> Option<&Arc<Map>> {
        self.map.as_ref()
    }

    pub(crate) fn without_map(&self) -> Self {
        Self { map: None, ..self.clone() }
    }

    pub(crate) fn set_map(&mut self, map: Map) {
        debug_assert_eq!(map.size(), self.size);
        self.map = Some(map.into());
    }

    /// This board, displayed with `symbols` for its clear and its set cells.
    pub(crate) fn shown_in(self, symbols: [u8; 2]) -> Self {
        Self { symbols, ..self }
    }

    pub(crate) fn givens(&self) -> &[Given] {
        &self.givens
    }

    pub(crate) fn given(&self, cell: Cell) -> Option<u8> {
        symbol_at(&self.givens, cell)
    }

    /// This board with those of `givens` that lie on set cells, in place of its own. Only set cells
    /// without a given stay optional.
    pub(crate) fn with_givens(mut self, mut givens: Vec<Given>) -> Self {
        givens.retain(|given| self.get(given.cell));
        givens.sort_unstable();
        givens.dedup_by_key(|given| given.cell);
        let mut optional = std::mem::take(&mut self.optional);
        optional.retain(|one| self.get(one.cell) && symbol_at(&givens, one.cell).is_none());
        Self { givens, optional, ..self }
    }

    pub(crate) fn optional(&self) -> &[Given] {
        &self.optional
    }

    pub(crate) fn is_optional(&self, cell: Cell) -> bool {
        symbol_at(&self.optional, cell).is_some()
    }

    /// Makes the givens that show `symbol` its optional cells.
    #[inline]
    pub(crate) fn make_optional(&mut self, symbol: Option<u8>) {
        if let Some(symbol) = symbol {
            self.optional = self.givens.extract_if(.., |given| given.symbol == symbol).collect();
        }
    }

    /// The set cells that are not optional, in row-major order.
    pub(crate) fn required_cells(&self) -> impl Iterator<Item = Cell> {
        self.set_cells().filter(|&cell| !self.is_optional(cell))
    }

    /// Their number.
    pub(crate) fn required(&self) -> usize {
        self.count() - self.optional.len()
    }

    /// A board without rows.
    pub(crate) fn empty() -> Self {
        Self {
            size: Size::default(),
            words: Vec::new(),
            givens: Vec::new(),
            optional: Vec::new(),
            layout: Layout::default(),
            spaces: Vec::new(),
            map: None,
            symbols: *b"#.",
        }
    }

    /// A rectangle of squares that are all set, or all clear.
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

    /// A clear board with a space wherever its picture of `size` has no cell.
    pub(super) fn outlined(size: Size, layout: Layout, is_cell: impl Fn(Cell) -> bool) -> Self {
        let spaces = Self::from_fn(size, |cell| !is_cell(cell));
        let spaces = if spaces.count() == 0 { Vec::new() } else { spaces.words };
        Self { layout, spaces, ..Self::filled(size, false) }
    }

    /// A board with the same picture and map, but other cells set, and no givens or optional cells.
    pub(crate) fn with_cells(&self, mut is_set: impl FnMut(Cell) -> bool) -> Self {
        let board = Self::from_fn(self.size, |cell| self.has(cell) && is_set(cell));
        Self { layout: self.layout, spaces: self.spaces.clone(), map: self.map.clone(), ..board }
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    #[inline]
    pub(crate) fn has_spaces(&self) -> bool {
        !self.spaces.is_empty()
    }

    /// Whether the picture has a cell there, set or clear.
    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        let word = || cell.row() * self.words_per_row() + cell.col() / 64;
        self.size.contains(cell)
            && self.spaces.get(word()).is_none_or(|word| word >> (cell.col() % 64) & 1 == 0)
    }

    /// Fails unless the picture has `cell`.
    pub(crate) fn check_cell(&self, cell: Cell) -> Result<()> {
        Err(Error::input(match self.size.contains(cell) {
            false if self.layout.grid == &SQUARE => {
                format!("the cell {cell} is off the board, which is {}", self.size)
            }
            false => format!("the cell {cell} is off the board, whose picture is {}", self.size),
            true if self.has(cell) => return Ok(()),
            true => format!(
                "there is no cell at {cell}: columns count the spaces of the board's picture too"
            ),
        }))
    }

    /// Fails unless `cell` is open.
    pub(crate) fn check_open(&self, cell: Cell) -> Result<()> {
        self.check_cell(cell)?;
        match self.get(cell) {
            true => Ok(()),
            false => Err(Error::input(format!("the cell {cell} is blocked; choose an open one"))),
        }
    }

    /// The number of cells, set or clear, without the spaces of the picture.
    pub(crate) fn cell_count(&self) -> usize {
        self.size.area() - self.spaces.iter().map(|word| word.count_ones() as usize).sum::<usize>()
    }

    /// All cells, set or clear, in row-major order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.size.cells().filter(|&cell| self.has(cell))
    }

    /// Makes it an empty board of squares, and hands out its words and givens for a reader to fill
    /// before [`Self::seal`].
    pub(crate) fn refill(&mut self) -> (&mut Vec<u64>, &mut Vec<Given>) {
        (self.size, self.layout, self.map) = Default::default();
        self.spaces.clear();
        self.optional.clear();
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

    /// After clearing a cell that has a given or is optional, use [`Self::with_givens`].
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
