//! Reads a board that has a fixed size, as a Sudoku does, or a map of its regions.
//!
//! A board whose size is known may stand on one line, and may have empty lines between bands of rows.

use std::io::Read;

use super::Reader;
use super::resume::Remains;
use crate::base::error::{Error, Result, counted};
use crate::base::limits;
use crate::base::text::Next;
use crate::grid::{Board, Given, Map, Size};

const AMBIGUOUS: &str = "this line is ambiguous: its groups of symbols could be one row or several; put each row on its own line";

/// The symbols of a case so far, in row-major order. One of the two may stay empty.
#[derive(Default)]
struct Symbols {
    map: Vec<u8>,
    cells: Vec<u8>,
    /// The error for the first character that the rules do not know. It counts as a cell, so that the end of its line is known.
    stray: Option<Error>,
}

/// What a part of a line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Map,
    Cells,
}

impl<R: Read> Reader<R> {
    /// Without a `known` size, the board ends at an empty line.
    pub(super) fn by_lines(&mut self, known: Option<Size>, board: &mut Board) -> Result<()> {
        let mut read = Symbols::default();
        self.text.skip_blanks(true)?;
        self.remains = known.is_none().then_some(Remains::Bare);
        let size = self.lines(known, &mut read);
        if size.is_ok() {
            self.remains = Some(Remains::Nothing);
        }
        let size = read.stray.take().map_or(size, Err)?;
        self.rows().check_size(size)?;
        (self.remains, self.row) = (None, None);

        let alphabet = &self.format.alphabet;
        let (mut bare, mut givens) = (Board::filled(size, true), Vec::new());
        for (cell, &symbol) in
            size.cells().zip(&read.cells).filter(|one| *one.1 != alphabet.symbols[1])
        {
            match symbol == alphabet.symbols[0] {
                true => bare.set(cell, false),
                false => givens.push(Given { cell, symbol }),
            }
        }
        *board = bare.with_givens(givens);
        board.make_optional(alphabet.optional);
        if self.format.has_map {
            board.set_map(Map::new(size, read.map));
        }
        self.rows().check_start(board).inspect_err(|_| self.remains = Some(Remains::Nothing))
    }

    /// Reads all lines of the case, and returns its size.
    fn lines(&mut self, known: Option<Size>, read: &mut Symbols) -> Result<Size> {
        // An error on the first line waits until it is known whether that line was to be the whole board.
        let first_line = self.line(known, 0, read);
        let width = read.map.len().max(read.cells.len());
        let Some(size) = known.filter(|size| size.rows > 1 && width > size.cols) else {
            return self.further_rows(known, first_line?, read);
        };
        // After so long a line, the next case begins.
        self.remains = (width > size.area() / 2).then_some(Remains::Line);
        if first_line? != size.area() {
            let (cells, all, Size { rows, cols }) = (counted(width, "cell"), size.area(), size);
            return self.text.fail(format!(
                "this line has {cells}, but a board has {all} on one line, or {rows} rows of {cols}"
            ));
        }
        Ok(size)
    }

    /// Reads on after a first row of `width` cells.
    fn further_rows(
        &mut self,
        known: Option<Size>,
        mut width: usize,
        read: &mut Symbols,
    ) -> Result<Size> {
        let mut size = Size { rows: 1, cols: known.map_or(width, |size| size.cols) };
        let mut band = None;
        while width == size.cols {
            match known {
                Some(known) if known == size => return Ok(size),
                Some(known) => self.pass_gap(size.rows, known.rows, &mut band)?,
                None if self.text.is_next_line_empty()? => return Ok(size),
                None => {}
            }
            width = self.line(known, size.rows, read)?;
            size.rows += 1;
        }
        let (row, expected) = (size.rows, counted(size.cols, "cell"));
        let fault = if width < size.cols { "short" } else { "long" };
        let cause = if known.is_some() { "" } else { ", as in row 1; a map is a rectangle" };
        self.text
            .fail(format!("row {row} is too {fault}: found {width}, expected {expected}{cause}"))
    }

    /// Moves on to the next row, after `read` of a board's `rows`. Empty lines must cut the board into equal bands:
    /// otherwise it lacks rows, and would take those of the next. `band` is the height of the first, once that is known.
    fn pass_gap(&mut self, read: usize, rows: usize, band: &mut Option<usize>) -> Result<()> {
        let has_gap = self.text.is_next_line_empty()?;
        *band = band.or(has_gap.then_some(read));
        let uneven =
            band.filter(|&band| !rows.is_multiple_of(band) || has_gap != read.is_multiple_of(band));
        if uneven.is_none() && self.text.skip_blanks(true)? != Next::End {
            return Ok(());
        }
        let (found, rows) = (uneven.unwrap_or(read), counted(rows, "row"));
        self.text.fail(format!(
            "the board ends after {found} of its {rows}, or empty lines cut it into unequal parts"
        ))
    }

    /// Reads the line of `row`, from 0, and returns its number of cells.
    fn line(&mut self, known: Option<Size>, row: usize, read: &mut Symbols) -> Result<usize> {
        if !self.format.has_map {
            return self.part(Part::Cells, known, read);
        }
        let width = self.part(Part::Map, known, read)?;
        let has_board = self.text.skip_blanks(false)? == Next::Char(Map::BAR.into());
        if row > 0 && has_board == read.cells.is_empty() {
            return self.text.fail(match has_board {
                true => "this row of the map has a `|` and cells beside it, and row 1 has none",
                false => "this row of the map has no `|` and no cells beside it, and row 1 has",
            });
        } else if has_board {
            self.text.advance(1);
            let cells = self.part(Part::Cells, known, read)?;
            if cells != width || width == 0 {
                let cells = counted(cells, "cell");
                return self.text.fail(format!("this row of the board has {cells}, and that of its map {width}; both have one size"));
            }
        }
        Ok(width)
    }

    /// Reads symbols up to the end of the line, or the bar after a map. Returns their number.
    fn part(&mut self, part: Part, known: Option<Size>, read: &mut Symbols) -> Result<usize> {
        let Symbols { map, cells, stray } = read;
        let symbols = if part == Part::Map { map } else { cells };
        let (before, mut words) = (symbols.len(), 0);
        loop {
            let width = symbols.len() - before;
            let is_spaced = self.text.look(0)?.0 == Next::Blank;
            // A further board may follow on the line, unless the cells are so spaced that it could be one too many.
            let is_whole = known
                .is_some_and(|size| width == size.area() && words <= size.rows && size.cols > 1);
            let is_end = |found: char| {
                is_whole && is_spaced || part == Part::Map && found == Map::BAR.into()
            };
            let found = match self.text.skip_blanks(false)? {
                Next::Char(found) if !is_end(found) => found,
                _ if known.is_none() && 1 < words && words < width => {
                    return self.text.fail(AMBIGUOUS);
                }
                _ => return Ok(width),
            };
            limits::check(symbols.len() + 1, limits::CELLS, "the board", "cells")
                .map_err(|error| self.text.blame(error))?;
            let symbol = match part {
                Part::Map => u8::try_from(found).ok().filter(|&one| self.format.is_region(one)),
                Part::Cells => self.format.alphabet.read(found),
            };
            if symbol.is_none() && stray.is_none() {
                *stray = Some(self.text.blame(Error::input(match part {
                    Part::Map => no_region(found),
                    Part::Cells => self.format.alphabet.unknown(found),
                })));
            }
            symbols.push(symbol.unwrap_or_default());
            words += usize::from(is_spaced || width == 0);
            let length = self.text.look(0)?.1;
            self.text.advance(length);
        }
    }
}

/// The message for a character that cannot be in a map.
pub(in crate::judge) fn no_region(found: char) -> String {
    match found == Map::NONE.into() {
        true => "`.` is no region: a case is a map, with a letter for each region, and its board may follow after a `|`".into(),
        false => format!("{found:?} cannot be in a map: a region is a printable ASCII character"),
    }
}
