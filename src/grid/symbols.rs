//! The symbols of a board or an answer, laid out as the lines of text that they are printed as.

use std::fmt;

use super::{Board, Cell, Map, Offset, Size};
use crate::base::bits::{respell_row, spell_row};

/// A grid that is being written at the end of some text. Each row has its newline.
pub(crate) struct Canvas<'a> {
    text: &'a mut [u8],
    cols: usize,
}

impl Canvas<'_> {
    /// Appends the picture of `board` to `text`, with `symbol` in each cell that `paint` leaves alone.
    #[inline]
    pub(crate) fn append(
        text: &mut Vec<u8>,
        board: &Board,
        symbol: u8,
        paint: impl FnOnce(&mut Canvas<'_>),
    ) {
        let (start, size) = (text.len(), board.size());
        text.resize(start + size.rows * (size.cols + 1), symbol);
        let mut canvas = Canvas { text: &mut text[start..], cols: size.cols };
        canvas.text.iter_mut().skip(size.cols).step_by(size.cols + 1).for_each(|end| *end = b'\n');
        paint(&mut canvas);
        if board.has_spaces() {
            size.cells().filter(|&cell| !board.has(cell)).for_each(|cell| canvas.set(cell, b' '));
            for line in text.split_off(start).chunks(size.cols + 1) {
                text.extend(line.trim_ascii_end().iter().chain(b"\n"));
            }
        }
    }

    /// Appends `board` as it is typed, with `symbols` for its clear and its other set cells.
    pub(crate) fn append_board(text: &mut Vec<u8>, board: &Board, symbols: [u8; 2]) {
        Self::append(text, board, symbols[0], |canvas| {
            (0..board.rows()).for_each(|row| spell_row(board.row(row), symbols, canvas.row(row)));
            let own = board.givens().iter().chain(board.optional());
            own.for_each(|given| canvas.set(given.cell, given.symbol));
        });
    }

    /// Appends `board` as a case of an input. If it has a map, each line begins with a row of that, and the
    /// board follows only if it has more than open cells.
    pub(crate) fn append_case(text: &mut Vec<u8>, board: &Board, symbols: [u8; 2]) {
        let Some(map) = board.map() else { return Self::append_board(text, board, symbols) };
        let is_plain = board.givens().is_empty() && board.required() == board.size().area();
        for (regions, cells) in map.rows().zip(Grid::of_board(board, symbols).rows()) {
            text.extend(regions);
            if !is_plain {
                text.extend([b' ', Map::BAR, b' '].into_iter().chain(cells.bytes()));
            }
            text.push(b'\n');
        }
    }

    /// Turns `symbols[0]` into `symbols[1]` in the set cells of `mask`, which must all show it.
    pub(crate) fn replace(&mut self, mask: &Board, symbols: [u8; 2]) {
        (0..mask.rows()).for_each(|row| respell_row(mask.row(row), symbols, self.row(row)));
    }

    fn row(&mut self, row: usize) -> &mut [u8] {
        &mut self.text[row * (self.cols + 1)..][..self.cols]
    }

    /// Puts the symbol of each anchor in the cells at the `offsets` from it, none of which goes backward.
    #[inline]
    pub(crate) fn stamp(
        &mut self,
        offsets: impl Iterator<Item = Offset> + Clone,
        mut anchors: impl Iterator<Item = (Cell, u8)>,
    ) {
        let (text, pitch) = (&mut *self.text, self.cols + 1);
        let mut chunk = [(0, 0); 32];
        loop {
            let mut len = 0;
            for (slot, (cell, symbol)) in chunk.iter_mut().zip(&mut anchors) {
                (*slot, len) = (((cell.row() * pitch + cell.col()) as u32, symbol), len + 1);
            }
            for Offset { down, right } in offsets.clone().filter(|_| len > 0) {
                let moved = &mut text[(down * pitch as i32 + right) as usize..];
                chunk[..len].iter().for_each(|&(at, symbol)| moved[at as usize] = symbol);
            }
            if len < chunk.len() {
                return;
            }
        }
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
    /// Its lines, padded with spaces to one length.
    text: Vec<u8>,
}

impl Grid {
    /// The grid that `write` appends, through a [`Canvas`], to an empty text.
    pub(crate) fn written(size: Size, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut text = Vec::new();
        write(&mut text);
        if text.len() < size.rows * (size.cols + 1) {
            for line in std::mem::take(&mut text).split(|&byte| byte == b'\n').take(size.rows) {
                let padding = std::iter::repeat_n(&b' ', size.cols - line.len());
                text.extend(line.iter().chain(padding).chain(b"\n"));
            }
        }
        Self { size, text }
    }

    pub(crate) fn of_board(board: &Board, symbols: [u8; 2]) -> Self {
        Self::written(board.size(), |text| Canvas::append_board(text, board, symbols))
    }

    /// A place that has no cell shows a space.
    pub(crate) fn get(&self, cell: Cell) -> u8 {
        self.text[cell.row() * (self.size.cols + 1) + cell.col()]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let lines = self.text.chunks(self.size.cols + 1);
        lines.map(|line| String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }

    /// The cells in which this grid differs from `other`, of the same size.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.get(cell) != other.get(cell))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.rows()).join("\n"))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        Canvas::append_case(&mut text, self, self.symbols);
        f.write_str(&String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or_default()))
    }
}
