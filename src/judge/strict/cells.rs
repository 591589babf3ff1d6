//! The cells of one case, in each of their forms.

use std::io::BufRead;

use super::{BLOCKED_CELLS, EXTRA_LINE, Validator, flaw_in_line};
use crate::base::error::{Result, counted};
use crate::grid::{Board, Cell, Dimensions, Grid, Map, Misdrawn, Size};
use crate::judge::PairOrder;
use crate::judge::picture::Lines;
use crate::judge::reader::no_region;

const BAR: &[u8] = &[b' ', Map::BAR, b' '];

impl<R: BufRead> Validator<'_, R> {
    /// Passes the rows of a board, and returns its size. Without a `size`, an empty line ends them.
    pub(super) fn rows(&mut self, size: Option<Size>) -> Result<Size> {
        let (first_line, start) = (self.number, self.format.alphabet.start);
        // All rows have their board at the same place, or none has one.
        let bar = self
            .text()
            .windows(BAR.len())
            .position(|three| three == BAR)
            .filter(|_| self.format.has_map);
        let width = bar.unwrap_or(self.text().len());
        let on_one_line = self.format.fixed_size().filter(|fixed| fixed.area() == width);
        let size = on_one_line.map(|_| Size { rows: 1, cols: width }).or(size);
        let cols = size.map_or(width, |size| size.cols);
        let (mut rows, mut has_start) = (0, false);
        while size.map_or(!self.text().is_empty(), |size| rows < size.rows) {
            match &self.line[..] {
                [] => {
                    return self.fail(0, format!("the input ends after {}", counted(rows, "row")));
                }
                b"\n" => {
                    return self.fail(0, format!("{EXTRA_LINE}, or row {} is missing", rows + 1));
                }
                _ => {}
            }
            let first = if self.format.has_map { self.map_row(cols, bar.is_some())? } else { 0 };
            for (at, &symbol) in self.text().iter().enumerate().skip(first) {
                self.check_symbol(at, symbol)?;
                if Some(symbol) == start && std::mem::replace(&mut has_start, true) {
                    return self.fail(at, format!("a second start `{}`", char::from(symbol)));
                }
            }
            let length = self.text().len() - first;
            if length != cols && (bar.is_some() || !self.format.has_map) {
                let (cells, hint) = (counted(length, "cell"), self.format.ragged_hint());
                return self.fail(
                    first + length.min(cols),
                    format!("this row has {cells}, not {cols}{hint}"),
                );
            }
            rows += 1;
            self.advance()?;
        }
        match start.filter(|_| !has_start).map(char::from) {
            Some(start) => {
                Err(flaw_in_line(first_line, format!("the board has no start `{start}`")))
            }
            None => Ok(on_one_line.unwrap_or(Size { rows, cols })),
        }
    }

    /// Passes the `cols` regions at the start of this line, and the bar if the map `has_board`. Returns where that ends.
    fn map_row(&self, cols: usize, has_board: bool) -> Result<usize> {
        let text = self.text();
        let is_region = |&&symbol: &&u8| self.format.is_region(symbol);
        let (length, ending) =
            (text.iter().take_while(is_region).count(), if has_board { BAR } else { b"" });
        match &text[length..] {
            rest if rest.first().is_some_and(|next| !b" |".contains(next)) => {
                self.unexpected(length, &no_region(self.character(length)))
            }
            _ if length != cols => self.fail(
                length.min(cols),
                format!("this row of the map has {}, not {cols}", counted(length, "cell")),
            ),
            rest if rest.starts_with(ending) && (has_board || rest.is_empty()) => {
                Ok(length + ending.len())
            }
            _ => self.fail(
                length,
                "each row of a map, or none, goes on with ` | ` and a row of its board",
            ),
        }
    }

    fn check_symbol(&self, at: usize, symbol: u8) -> Result<()> {
        let alphabet = &self.format.alphabet;
        match alphabet.read(symbol.into()) {
            // If it stands for another symbol, and not for its other letter case, it is in `input.also-open`.
            Some(meant) if meant == symbol || !meant.eq_ignore_ascii_case(&symbol) => Ok(()),
            Some(meant) => {
                let [found, meant] = [symbol, meant].map(char::from);
                self.fail(at, format!("`{found}` is in the other letter case; write `{meant}`"))
            }
            None => self.unexpected(at, &alphabet.unknown(self.character(at))),
        }
    }

    /// Passes a picture, up to an empty line, and returns its size.
    pub(super) fn picture(&mut self) -> Result<Dimensions> {
        let mut lines = Lines::starting_at(self.number);
        while !self.text().is_empty() {
            let text = self.text();
            for (at, &symbol) in text.iter().enumerate().filter(|&(_, &symbol)| symbol != b' ') {
                self.check_symbol(at, symbol)?;
            }
            if text.ends_with(b" ") {
                return self.unexpected(text.trim_ascii_end().len(), "");
            }
            lines
                .make_room(text.len())
                .map_err(|error| flaw_in_line(self.number, error.message()))?;
            lines.rows.push(text.to_vec());
            self.advance()?;
        }
        let board = lines.board(self.format)?;
        let tidy = Grid::of_board(&board, self.format.alphabet.symbols);
        for (row, (tidy, typed)) in tidy.rows().zip(&lines.rows).enumerate() {
            if let Some(col) = tidy.bytes().zip(typed).position(|(tidy, &typed)| tidy != typed) {
                return Err(lines.blame(Misdrawn { row, col, message: "an extra space".into() }));
            }
        }
        Ok(board.dimensions())
    }

    /// Passes the blocked cells of a board of `size`, one on each line. Their `count` has a line of its
    /// own, unless it is known from that of the size.
    pub(super) fn list(
        &mut self,
        size: Size,
        order: PairOrder,
        count: Option<usize>,
    ) -> Result<()> {
        let count = match count {
            Some(count) => count,
            None => {
                self.numbers([BLOCKED_CELLS]).and_then(|[count]| self.advance().map(|()| count))?
            }
        };
        let mut board = Board::filled(size, true);
        for read in 0..count {
            if self.line.is_empty() {
                let announced = counted(count, "blocked cell");
                return self
                    .fail(0, format!("the case announces {announced} but ends after {read}"));
            }
            let [row, col] = order.arrange(self.numbers(order.arrange(["the row", "the column"]))?);
            if !(1..=size.rows).contains(&row) || !(1..=size.cols).contains(&col) {
                return self
                    .fail(0, format!("row {row}, column {col} is off the board, which is {size}"));
            }
            let cell = Cell::new(row - 1, col - 1);
            if !board.get(cell) {
                return self.fail(0, format!("{cell} is listed twice"));
            }
            board.set(cell, false);
            self.advance()?;
        }
        Ok(())
    }
}
