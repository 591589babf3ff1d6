//! Reads the cells of a board, with or without a size to go by.

use std::io::Read;

use crate::base::error::{Result, counted};
use crate::base::limits;
use crate::base::text::{Next, Scanner};
use crate::grid::{Board, Cell, Given, Size};
use crate::judge::{CellForm, InputFormat, Sizing};

pub(super) struct RowReader<'a, R> {
    pub text: &'a mut Scanner<R>,
    pub format: &'a InputFormat,
    /// The row that is being read, from 0. Once all are read, it is `None`.
    pub row: &'a mut Option<usize>,
}

/// The words and the givens of a board that is being read.
type BoardBuffers<'a> = (&'a mut Vec<u64>, &'a mut Vec<Given>);

/// The cells met on one line.
#[derive(Default)]
struct LineCount {
    cells: usize,
    /// Runs of cells between blanks.
    groups: usize,
}

impl<R: Read> RowReader<'_, R> {
    /// Reads a board whose size is known.
    pub(super) fn sized(&mut self, size: Size, board: &mut Board) -> Result<()> {
        let mut read = board.refill();
        // The line of the last row read, and the first row on it.
        let mut opener = (0, 0);
        let mut row = 0;
        while row < size.rows {
            *self.row = Some(row);
            let next = self.text.skip_blanks(true)?;
            let clean = self.clean_rows(size.rows - row, size.cols, read.0);
            if clean > 0 {
                row += clean;
                continue;
            }
            if next == Next::End {
                let wanted = counted(size.rows, "row");
                return self
                    .text
                    .fail(format!("the input ends after {row} of the board's {wanted}"));
            }
            if opener.0 != self.text.line() {
                opener = (self.text.line(), row);
            }
            self.loose_row(row, opener.1, size, &mut read)?;
            row += 1;
        }
        self.finish(size, board)
    }

    fn finish(&mut self, size: Size, board: &mut Board) -> Result<()> {
        board.seal(size);
        board.make_optional(self.format.alphabet.optional);
        *self.row = None;
        self.check_start(board)
    }

    /// Fails if the rules have a start, and the `board` that has just been read has none or several.
    pub(super) fn check_start(&mut self, board: &Board) -> Result<()> {
        let Some(start) = self.format.alphabet.start.map(char::from) else { return Ok(()) };
        let fault = match board.givens() {
            [_] => return Ok(()),
            [] => format!("no start `{start}`"),
            [first, second, ..] => {
                format!(
                    "a second start `{start}` at {}: the first is at {}",
                    second.cell, first.cell
                )
            }
        };
        self.text.fail(format!("the board that ends here has {fault}"))
    }

    /// The fast path: reads up to `most` buffered rows that are exactly symbols and a line end.
    #[inline(never)]
    fn clean_rows(&mut self, most: usize, cols: usize, words: &mut Vec<u64>) -> usize {
        // Where the compiler knows how many words of text a row has, it drops the loops over them.
        match cols {
            1..=8 => self.clean_rows_of::<1>(most, cols, words),
            9..=16 => self.clean_rows_of::<2>(most, cols, words),
            _ => self.clean_rows_of::<0>(most, cols, words),
        }
    }

    #[inline(always)]
    fn clean_rows_of<const EIGHTS: usize>(
        &mut self,
        most: usize,
        cols: usize,
        words: &mut Vec<u64>,
    ) -> usize {
        let length = if EIGHTS == 0 { cols.next_multiple_of(8) } else { 8 * EIGHTS };
        let (text, alphabet) = (self.text.buffered(), &self.format.alphabet);
        let (mut rows, mut used) = (0, 0);
        while rows < most && used + cols + 8 <= text.len() && text[used + cols] == b'\n' {
            let before = words.len();
            if !alphabet.pack(&text[used..][..length], cols, words) {
                words.truncate(before);
                break;
            }
            rows += 1;
            used += cols + 1;
        }
        if rows > 0 {
            self.text.advance_lines(used, rows);
        }
        rows
    }

    /// Reads one row cell by cell. `opener` is the first row that began on this line.
    fn loose_row(
        &mut self,
        row: usize,
        opener: usize,
        size: Size,
        read: &mut BoardBuffers<'_>,
    ) -> Result<()> {
        let LineCount { cells, groups } = self.stretch(row, size.cols, read)?;
        let expected = format!("expected {}", counted(size.cols, "cell"));
        if cells < size.cols {
            // Spaced cells left over after the one row of a line are too many, not a new row.
            if row == opener + 1 && groups == cells {
                let found = size.cols + cells;
                return self.text.fail(format!("row {row} is too long: {expected}, found {found}"));
            }
            return self
                .text
                .fail(format!("row {} is too short: {expected}, found {cells}", row + 1));
        }
        let is_last = row + 1 == size.rows;
        let extra = match self.text.look(0)?.0 {
            Next::Blank if is_last && !self.format.alphabet.has_digit() => {
                match self.text.skip_blanks(false)? {
                    Next::Char(next) if self.format.alphabet.is_cell(next) => next,
                    _ => return Ok(()),
                }
            }
            Next::Char(next) => next,
            _ => return Ok(()),
        };
        self.text.fail(match self.format.alphabet.is_cell(extra) {
            true => format!("row {} is too long: {expected}, found more", row + 1),
            false => self.format.alphabet.unknown(extra),
        })
    }

    /// Appends the cells up to the end of the line as `row`, but no more than `most`.
    fn stretch(
        &mut self,
        row: usize,
        most: usize,
        (words, givens): &mut BoardBuffers<'_>,
    ) -> Result<LineCount> {
        let mut met = LineCount::default();
        while met.cells < most {
            let spaced = self.text.look(0)?.0 == Next::Blank;
            let Next::Char(symbol) = self.text.skip_blanks(false)? else { break };
            let Some(symbol) = self.format.alphabet.read(symbol) else {
                return self.stray(symbol, met.cells == 0 || spaced);
            };
            if !self.format.alphabet.symbols.contains(&symbol) {
                if let (Some(_), [first]) = (self.format.alphabet.start, &givens[..]) {
                    let (start, first) = (char::from(symbol), first.cell);
                    return self
                        .text
                        .fail(format!("a second start `{start}`: the first is at {first}"));
                }
                givens.push(Given { cell: Cell::new(row, met.cells), symbol });
            }
            if met.cells.is_multiple_of(64) {
                words.push(0);
            }
            let last = words.len() - 1;
            words[last] |= u64::from(symbol != self.format.alphabet.symbols[0]) << (met.cells % 64);
            met.groups += usize::from(spaced || met.cells == 0);
            met.cells += 1;
            self.text.advance(1);
        }
        Ok(met)
    }

    pub(super) fn stray<T>(&mut self, found: char, starts_word: bool) -> Result<T> {
        let mut message = self.format.alphabet.unknown(found);
        if starts_word && self.text.word()?.bytes().all(|byte| byte.is_ascii_digit()) {
            message += match self.format.sizing == Sizing::None {
                true if self.format.cells == CellForm::Picture => {
                    "; these rules take boards without sizes"
                }
                true => {
                    "; these rules take boards without sizes, unless `input.size` says otherwise"
                }
                false => "; a number stands where the board should go on",
            };
        }
        self.text.fail(message)
    }

    /// Reads a board that has no size above it. It ends at an empty line, or in a one-row puzzle
    /// with its line.
    pub(super) fn bare(&mut self, board: &mut Board) -> Result<()> {
        let (sizing, mut read) = (self.format.sizing, board.refill());
        let mut size = Size::default();
        *self.row = Some(0);
        loop {
            let most = if size.rows == 0 { limits::CELLS } else { size.cols };
            let LineCount { cells, groups } = self.stretch(size.rows, most + 1, &mut read)?;
            size.rows += 1;
            if size.rows == 1 {
                size.cols = cells;
            }
            limits::check(size.area(), limits::CELLS, "the board", "cells")
                .map_err(|e| self.text.blame(e))?;
            if groups > 1 && groups < cells {
                return self.text.fail(
                    "this line is ambiguous: without sizes, its groups of cells could be one row or \
                     several; put each row on its own line, or give the sizes",
                );
            }
            if cells != size.cols {
                let (row, expected) = (size.rows, counted(size.cols, "cell"));
                let fault = if cells < size.cols { "short" } else { "long" };
                let hint = self.format.ragged_hint();
                return self.text.fail(format!(
                    "row {row} is too {fault}: expected {expected}, as in row 1{hint}"
                ));
            }
            if sizing == Sizing::Length || self.text.is_next_line_empty()? {
                break;
            }
        }
        self.check_size(size)?;
        self.finish(size, board)
    }

    /// Fails if the bare board that has just been read cannot have this `size`.
    pub(super) fn check_size(&mut self, size: Size) -> Result<()> {
        let Some(rule) = self.format.why_illegal(size) else { return Ok(()) };
        *self.row = None;
        self.text.fail(format!("the board that ends above is {size}, but {rule}"))
    }

    /// Which of `lengths` the row at the cursor can have, without moving on. If `own_line`, a
    /// length that fills the line is the only one.
    pub(super) fn possible_lengths(
        &mut self,
        lengths: &[usize],
        own_line: bool,
    ) -> Result<Vec<usize>> {
        let longest = lengths.iter().copied().max().unwrap_or(0).min(limits::CELLS);
        let mut possible = Vec::new();
        let (mut ahead, mut cells) = (0, 0);
        while cells <= longest {
            let (next, bytes) = self.text.look(ahead)?;
            ahead += bytes;
            if ahead > 2 * cells + limits::BLANK_RUN {
                return Err(self.text.blame_endless_blanks());
            }
            match next {
                Next::Char(symbol) if self.format.alphabet.is_cell(symbol) => cells += 1,
                Next::Char(symbol) if symbol.is_ascii_digit() && !own_line => break,
                Next::Char(symbol) => {
                    self.text.advance(ahead - bytes);
                    return self.stray(symbol, false);
                }
                _ if !lengths.contains(&cells) => {}
                Next::LineEnd | Next::End if own_line => return Ok(vec![cells]),
                _ if possible.last() == Some(&cells) => {}
                _ => possible.push(cells),
            }
            if matches!(next, Next::LineEnd | Next::End) {
                break;
            }
        }
        Ok(possible)
    }
}
