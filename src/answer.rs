//! The answer to one case.

use crate::base::bits::spell_row;
use crate::grid::{Board, Cell, Size};

/// The answer to one case: a grid, a winner, or that the board is impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    winner: Option<u8>,
    size: Size,
    /// The rows, each ended by a newline; empty unless the answer is a grid.
    text: Vec<u8>,
}

impl Answer {
    /// Whether this says that no tiling meets the rules.
    pub fn is_impossible(&self) -> bool {
        self.winner.is_none() && self.text.is_empty()
    }

    /// The symbol of the player who wins a conquest.
    pub fn winner(&self) -> Option<char> {
        self.winner.map(char::from)
    }

    /// The rows of a geography's or a solved tiling's grid, in the rules' output symbols.
    pub fn grid(&self) -> Option<Vec<String>> {
        let spell = |row: &[u8]| row.iter().copied().map(char::from).collect();
        (!self.text.is_empty()).then(|| self.rows().map(spell).collect())
    }

    pub(crate) fn impossible() -> Self {
        Self { winner: None, size: Size::default(), text: Vec::new() }
    }

    pub(crate) fn set_impossible(&mut self) {
        (self.winner, self.size) = (None, Size::default());
        self.text.clear();
    }

    pub(crate) fn set_winner(&mut self, symbol: u8) {
        self.set_impossible();
        self.winner = Some(symbol);
    }

    /// Starts a grid from `board`, with `symbols[1]` in its set cells and `symbols[0]` elsewhere.
    pub(crate) fn set_grid(&mut self, board: &Board, symbols: [u8; 2]) {
        self.set_filled(board.size(), symbols[0]);
        for row in 0..board.rows() {
            spell_row(board.row(row), symbols, self.row_mut(row));
        }
    }

    /// Starts a grid with `symbol` in every cell.
    pub(crate) fn set_filled(&mut self, size: Size, symbol: u8) {
        self.set_impossible();
        self.size = size;
        self.text.resize(size.rows * (size.cols + 1), symbol);
        for row in 1..=size.rows {
            self.text[row * (size.cols + 1) - 1] = b'\n';
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.text.chunks(self.size.cols + 1).map(|line| &line[..self.size.cols])
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u8] {
        &mut self.text[row * (self.size.cols + 1)..][..self.size.cols]
    }

    pub(crate) fn get(&self, cell: Cell) -> u8 {
        self.text[cell.row() * (self.size.cols + 1) + cell.col()]
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, symbol: u8) {
        self.set_all([cell].into_iter(), symbol);
    }

    #[inline]
    pub(crate) fn set_all(&mut self, cells: impl Iterator<Item = Cell>, symbol: u8) {
        let (text, width) = (&mut self.text[..], self.size.cols + 1);
        cells.for_each(|cell| text[cell.row() * width + cell.col()] = symbol);
    }

    /// The cells in which this grid differs from `other`, of the same size.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.get(cell) != other.get(cell))
    }

    /// The grid without its final newline.
    pub(crate) fn grid_text(&self) -> &[u8] {
        &self.text[..self.text.len().saturating_sub(1)]
    }

    pub(crate) fn winner_symbol(&self) -> Option<u8> {
        self.winner
    }
}
