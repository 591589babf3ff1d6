//! Reads the cases of a judge's input, one at a time: the count, the sizes and the ending.

use std::io::Read;

use super::resume::Remains;
use super::row::RowReader;
use super::{Framing, InputFormat, Sizing};
use crate::base::error::{Error, Result, counted};
use crate::base::limits;
use crate::base::text::{Next, Scanner};
use crate::grid::{Board, Size};

/// A longer run of digits is not read to its end.
const LONGEST_NUMBER: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    /// The one case is an open board of this size, and there is no text.
    Made(Size),
    /// Cases follow, in a known number or not. They have no sizes if `bare`.
    Reading {
        count: Option<usize>,
        bare: bool,
    },
    Done,
}

/// A run of digits that the cursor stands before.
#[derive(Clone, Copy)]
struct Number {
    /// Saturates at `usize::MAX`.
    value: usize,
    digits: usize,
}

pub(crate) struct Reader<R> {
    text: Scanner<R>,
    format: InputFormat,
    stage: Stage,
    cases_read: usize,
    /// The row of a board that is being read.
    row: Option<usize>,
    /// After an error: what is left of its case, if that is known.
    remains: Option<Remains>,
    /// Whether an error has ended the reading.
    has_failed: bool,
    /// A note on the first size whose two numbers were run together, as in `33` for 3 by 3.
    split: Option<String>,
    /// A note on an input that lacks all its numbers, or its closing zeros.
    repair: Option<String>,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(source: R, format: InputFormat) -> Self {
        let text = Scanner::new(source);
        Self {
            text,
            format,
            stage: Stage::Start,
            cases_read: 0,
            row: None,
            remains: None,
            has_failed: false,
            split: None,
            repair: None,
        }
    }

    /// Makes one open board of `size` the whole input, in place of the source's text.
    pub(crate) fn of_open_board(self, size: Size) -> Self {
        Self { stage: Stage::Made(size), ..self }
    }

    /// Reads the next case into `board`. Returns false at the end, and after an error.
    pub(crate) fn read(&mut self, board: &mut Board) -> Result<bool> {
        if self.has_failed {
            return Ok(false);
        }
        let outcome = self.advance(board);
        match outcome {
            Ok(true) => self.cases_read += 1,
            Ok(false) => self.stage = Stage::Done,
            Err(_) => self.has_failed = true,
        }
        outcome
    }

    /// After an error in the text: lets reading go on with the next case, unless the error leaves it
    /// unknown where its own case ends. Returns whether it does.
    pub(crate) fn resume(&mut self) -> bool {
        self.has_failed = self.remains.is_none();
        self.cases_read += usize::from(!self.has_failed);
        !self.has_failed
    }

    pub(crate) fn cases_read(&self) -> usize {
        self.cases_read
    }

    /// Whether the next `read` will have to ask the source, and so may wait for it.
    pub(crate) fn is_drained(&self) -> bool {
        self.text.buffered().iter().all(u8::is_ascii_whitespace)
    }

    /// One sentence on what had to be assumed about an untidy input, if anything.
    pub(crate) fn note(&self) -> Option<String> {
        let parts: Vec<&str> = self.split.iter().chain(&self.repair).map(String::as_str).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    fn rows(&mut self) -> RowReader<'_, R> {
        let is_sizeless = self.format.sizing == Sizing::None;
        RowReader {
            text: &mut self.text,
            alphabet: &self.format.alphabet,
            is_sizeless,
            row: &mut self.row,
        }
    }

    fn advance(&mut self, board: &mut Board) -> Result<bool> {
        if let Some(remains) = self.remains.take() {
            remains.skip(&mut self.text, self.format.sizing)?;
        }
        if self.stage == Stage::Start {
            self.stage = self.open()?;
        }
        let (count, bare) = match self.stage {
            Stage::Reading { count, bare } => (count, bare),
            Stage::Made(size) => {
                (*board, self.stage) = (Board::filled(size, true), Stage::Done);
                return Ok(true);
            }
            Stage::Start | Stage::Done => return Ok(false),
        };
        if count == Some(self.cases_read) {
            let ending = match self.format.cases {
                Framing::Single => "its single case".into(),
                _ => format!("the {} announced", counted(self.cases_read, "case")),
            };
            return self.close(&ending).map(|()| false);
        }
        let case = self.cases_read + 1;
        let read = self.case(count, bare, board).map_err(|error| error.in_case(case))?;
        if !read {
            self.close(&format!("the closing `{}`", self.format.sizing.zeros()))?;
        }
        Ok(read)
    }

    fn open(&mut self) -> Result<Stage> {
        let InputFormat { cases, sizing, has_cells, ref alphabet, .. } = self.format;
        let Next::Char(first) = self.text.skip_blanks(true)? else {
            return self.text.fail("the input is empty");
        };
        let (count, bare) = ((cases == Framing::Single).then_some(1), sizing == Sizing::None);
        let expects_number = !bare || cases == Framing::Counted;
        if expects_number && has_cells && alphabet.is_cell(first) && !alphabet.has_digit() {
            let each = match sizing {
                Sizing::Length => "each line was",
                _ => "the rows between empty lines were",
            };
            self.repair = Some(format!("the input has no numbers, so {each} read as one board"));
            return Ok(Stage::Reading { count, bare: true });
        }
        if cases != Framing::Counted {
            return Ok(Stage::Reading { count, bare });
        }
        let count = self.number("the number of cases")?;
        if count.value == usize::MAX {
            return self.text.fail("the number of cases is too large");
        }
        self.text.advance(count.digits);
        Ok(Stage::Reading { count: Some(count.value), bare })
    }

    fn close(&mut self, ending: &str) -> Result<()> {
        if self.text.skip_blanks(true)? == Next::End {
            return Ok(());
        }
        let found = self.text.word()?;
        self.text.fail(format!("expected the end of the input after {ending}, found `{found}`"))
    }

    fn case(&mut self, count: Option<usize>, bare: bool, board: &mut Board) -> Result<bool> {
        if self.text.skip_blanks(true)? == Next::End {
            if let Some(count) = count {
                let (announced, read) = (counted(count, "case"), self.cases_read);
                return self
                    .text
                    .fail(format!("the input announces {announced} but ends after {read}"));
            }
            if self.format.cases == Framing::UntilZeros && !bare {
                self.repair =
                    Some(format!("the closing `{}` is missing", self.format.sizing.zeros()));
            }
            return Ok(false);
        }
        if bare {
            let sizing = self.format.sizing;
            let read = self.rows().bare(sizing, board);
            let remains = self.row.map_or(Remains::Nothing, |_| Remains::Bare);
            return read.map(|()| true).inspect_err(|_| self.remains = Some(remains));
        }
        let (size, digits) = self.size()?;
        if size.cols == 0
            && self.format.cases == Framing::UntilZeros
            && (size.rows == 0 || self.format.sizing == Sizing::Length)
        {
            self.text.advance(digits);
            return Ok(false);
        }
        let line = self.text.line();
        let read = self.sized(size, digits, board);
        read.map(|()| true).inspect_err(|_| {
            self.remains = match self.row.filter(|_| self.format.has_cells) {
                None => Some(Remains::Nothing),
                // A row then looks like a size.
                Some(_) if self.format.alphabet.has_digit() => None,
                Some(row) => Some(Remains::Sized {
                    rest: Size { rows: size.rows - row, ..size },
                    are_words: self.text.line() == line,
                }),
            }
        })
    }

    /// Reads a board of `size`, before whose last `digits` the cursor stands.
    #[inline]
    fn sized(&mut self, size: Size, digits: usize, board: &mut Board) -> Result<()> {
        let checked = match size.area() {
            0 => {
                Err(Error::input("a size cannot be 0: a board has at least one row and one column"))
            }
            area => limits::check(area, limits::CELLS, "the board", "cells"),
        };
        let checked = checked.map_err(|error| self.text.blame(error));
        self.text.advance(digits);
        self.row = Some(0);
        checked?;
        if self.format.has_cells {
            return self.rows().sized(size, board);
        }
        *board = Board::filled(size, true);
        Ok(())
    }

    /// Reads a size, but stays before its last digits, for errors to point at. Returns their count.
    fn size(&mut self) -> Result<(Size, usize)> {
        let sizing = self.format.sizing;
        let first = self.number(match sizing {
            Sizing::Side => "the side of the board",
            Sizing::Length => "the length of the row",
            Sizing::ColsRows => "the number of columns",
            Sizing::RowsCols | Sizing::None => "the number of rows",
        })?;
        if !sizing.is_free() || first.digits > LONGEST_NUMBER {
            return Ok((sizing.of_extent(first.value), first.digits));
        }
        let mut digits = [0; LONGEST_NUMBER];
        digits[..first.digits].copy_from_slice(&self.text.buffered()[..first.digits]);
        let digits = &digits[..first.digits];
        let line = self.text.line();
        self.text.advance(first.digits);

        let next = self.text.skip_blanks(true)?;
        let alphabet = &self.format.alphabet;
        let split = match next {
            _ if alphabet.has_digit() || !self.format.has_cells => None,
            Next::End if digits == b"00" && self.format.cases == Framing::UntilZeros => {
                Some(Size::default())
            }
            Next::Char(symbol) if alphabet.is_cell(symbol) => self.split(digits, line)?,
            _ => None,
        };
        if let Some(size) = split {
            self.split.get_or_insert_with(|| {
                let (fused, Size { rows, cols }) = (digits.escape_ascii(), in_written_order(sizing, size));
                format!("sizes lack their space, so `{fused}` on line {line} was read as `{rows} {cols}`")
            });
            return Ok((size, 0));
        }
        let second = self.number(match sizing {
            Sizing::ColsRows => "the number of rows",
            _ => "the number of columns",
        })?;
        Ok((
            in_written_order(sizing, Size { rows: first.value, cols: second.value }),
            second.digits,
        ))
    }

    /// Splits the `digits` on `line` into the rows and columns that suit the row at the cursor.
    fn split(&mut self, digits: &[u8], line: usize) -> Result<Option<Size>> {
        let mut readings: Vec<Size> = (1..digits.len())
            .filter(|&cut| digits[0] != b'0' && digits[cut] != b'0')
            .map(|cut| Size { rows: value(&digits[..cut]), cols: value(&digits[cut..]) })
            .map(|size| in_written_order(self.format.sizing, size))
            .collect();
        let lengths: Vec<usize> = readings.iter().map(|size| size.cols).collect();
        let own_line = self.text.line() > line;
        let possible = self.rows().possible_lengths(&lengths, own_line)?;
        readings.retain(|size| possible.contains(&size.cols));
        match readings[..] {
            [one, other, ..] => self.text.fail(format!(
                "the size `{}` is ambiguous: it could be {one} or {other}; put the space back",
                digits.escape_ascii()
            )),
            _ => Ok(readings.pop()),
        }
    }

    /// The number at the cursor, which does not move.
    #[inline]
    fn number(&mut self, what: &str) -> Result<Number> {
        let digits = self.text.word_length(LONGEST_NUMBER)?;
        let word = &self.text.buffered()[..digits];
        let number = Number { value: value(word), digits };
        let whole = digits <= LONGEST_NUMBER || number.value == usize::MAX;
        if digits > 0 && whole && word.iter().all(u8::is_ascii_digit) {
            return Ok(number);
        }
        Err(self.not_a_number(what))
    }

    #[cold]
    fn not_a_number(&mut self, what: &str) -> Error {
        let found = match self.text.word() {
            Ok(word) => word,
            Err(error) => return error,
        };
        let alphabet = self.format.alphabet;
        let is_cell = |symbol| alphabet.is_cell(symbol);
        let hint = if found.chars().all(is_cell) && self.cases_read == 0 {
            match self.format.cases {
                Framing::Counted => {
                    "; a number is missing, and the first one was read as the number of cases"
                }
                _ => "; a number is missing",
            }
        } else if found.chars().all(is_cell) {
            "; a size is missing, or the board above has too many rows"
        } else {
            let row_like = found.chars().any(is_cell);
            let suspects = found.chars().filter(|&symbol| row_like || !symbol.is_ascii_digit());
            suspects.map(|symbol| alphabet.hint(symbol)).find(|hint| !hint.is_empty()).unwrap_or("")
        };
        self.text.blame(Error::input(match found.is_empty() {
            true => format!("expected {what}, found the end of the input"),
            false => format!("expected a number ({what}), found `{found}`{hint}"),
        }))
    }
}

/// Swaps the two numbers where the columns are written first.
fn in_written_order(sizing: Sizing, size: Size) -> Size {
    if sizing == Sizing::ColsRows { Size { rows: size.cols, cols: size.rows } } else { size }
}

fn value(digits: &[u8]) -> usize {
    digits
        .iter()
        .fold(0_usize, |sum, digit| sum.saturating_mul(10).saturating_add(usize::from(digit & 0xf)))
}
