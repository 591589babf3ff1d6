//! A rectangle of symbols, laid out as the lines of text that it is printed as.

use std::fmt;

use super::{Board, Cell, Size};
use crate::base::bits::{respell_row, spell_row};

/// A grid that is being written at the end of some text. Each row has its newline.
pub(crate) struct Canvas<'a> {
    text: &'a mut [u8],
    cols: usize,
}

impl<'a> Canvas<'a> {
    /// Appends a grid with `symbol` in every cell to `text`.
    #[inline]
    pub(crate) fn append(text: &'a mut Vec<u8>, size: Size, symbol: u8) -> Self {
        let start = text.len();
        text.resize(start + size.rows * (size.cols + 1), symbol);
        let text = &mut text[start..];
        (1..=size.rows).for_each(|row| text[row * (size.cols + 1) - 1] = b'\n');
        Self { text, cols: size.cols }
    }

    /// Appends `board` with its givens, and with `symbols` for its clear and its set cells.
    pub(crate) fn append_board(text: &'a mut Vec<u8>, board: &Board, symbols: [u8; 2]) -> Self {
        let mut canvas = Self::append(text, board.size(), symbols[0]);
        (0..board.rows()).for_each(|row| spell_row(board.row(row), symbols, canvas.row(row)));
        board.givens().iter().for_each(|given| canvas.set(given.cell, given.symbol));
        canvas
    }

    /// Turns `symbols[0]` into `symbols[1]` in the set cells of `mask`, which must all show it.
    pub(crate) fn replace(&mut self, mask: &Board, symbols: [u8; 2]) {
        (0..mask.rows()).for_each(|row| respell_row(mask.row(row), symbols, self.row(row)));
    }

    fn row(&mut self, row: usize) -> &mut [u8] {
        &mut self.text[row * (self.cols + 1)..][..self.cols]
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, symbol: u8) {
        self.text[cell.row() * (self.cols + 1) + cell.col()] = symbol;
    }
}

/// A finished grid. It is displayed without its last newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    size: Size,
    text: Vec<u8>,
}

impl Grid {
    /// The grid that `write` appends, through a [`Canvas`], to an empty text.
    pub(crate) fn written(size: Size, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut text = Vec::new();
        write(&mut text);
        Self { size, text }
    }

    pub(crate) fn of_board(board: &Board, symbols: [u8; 2]) -> Self {
        Self::written(board.size(), |text| _ = Canvas::append_board(text, board, symbols))
    }

    pub(crate) fn get(&self, cell: Cell) -> u8 {
        self.text[cell.row() * (self.size.cols + 1) + cell.col()]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let lines = self.text.chunks(self.size.cols + 1);
        lines.map(|line| String::from_utf8_lossy(&line[..self.size.cols]).into_owned())
    }

    /// The cells in which this grid differs from `other`, of the same size.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.get(cell) != other.get(cell))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.text).trim_end())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Grid::of_board(self, self.symbols).fmt(f)
    }
}
