//! Reads counts and sizes, also where the space between two has been lost.

use std::io::Read;

use super::Reader;
use crate::base::error::{Error, Result};
use crate::base::text::Next;
use crate::grid::Size;
use crate::judge::{CellForm, Framing, Sizing};

/// A longer run of digits is not read to its end.
const LONGEST_NUMBER: usize = 40;

/// A run of digits that the cursor stands before.
#[derive(Clone, Copy)]
pub(super) struct Number {
    /// Saturates at `usize::MAX`.
    pub value: usize,
    pub digits: usize,
}

impl<R: Read> Reader<R> {
    /// Reads a size, but stays before its last digits, for errors to point at. Returns their count.
    pub(super) fn size(&mut self) -> Result<(Size, usize)> {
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
            _ if self.format.may_have_digits() => None,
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
    pub(super) fn number(&mut self, what: &str) -> Result<Number> {
        let text = self.text.buffered();
        // The fast path: a few digits, and a plain blank after them.
        let digits = text.iter().take(8).take_while(|byte| byte.is_ascii_digit()).count();
        if digits > 0 && matches!(text.get(digits), Some(b'\n' | b' ')) {
            return Ok(Number { value: value(&text[..digits]), digits });
        }
        self.any_number(what)
    }

    #[inline(never)]
    fn any_number(&mut self, what: &str) -> Result<Number> {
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
        let is_listed = matches!(self.format.cells, CellForm::Listed(_));
        let hint = if found.chars().all(is_cell) && is_listed {
            "; with `input.listed`, a case lists its blocked cells, and has no rows"
        } else if found.chars().all(is_cell) && self.cases_read == 0 {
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
