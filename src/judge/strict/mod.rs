//! Holds an input to the exact format that [`InputFormat`] writes, and to the judge's bounds.
//!
//! It shares only the geometry of pictures with the lenient reader, and holds one case at a time.

mod cells;

use std::io::{BufRead, Read};

use super::{CellForm, Framing, InputFormat, JudgeBounds, Sizing};
use crate::base::error::{Error, ErrorKind, Excerpt, Position, Result, counted};
use crate::base::limits;
use crate::base::work::Meter;
use crate::family::Family;
use crate::grid::{Dimensions, Size};

const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
const EXTRA_LINE: &str = "an extra empty line";
const BLOCKED_CELLS: &str = "the number of blocked cells";

/// The number of cases. The first flaw is an error with a position; other errors have none.
pub(crate) fn validate(
    source: impl BufRead,
    format: &InputFormat,
    bounds: &JudgeBounds,
    family: &Family,
    meter: &mut Meter,
) -> Result<usize> {
    Validator { source, format, bounds, family, meter, line: Vec::new(), number: 0 }.input()
}

struct Validator<'a, R> {
    source: R,
    format: &'a InputFormat,
    bounds: &'a JudgeBounds,
    family: &'a Family,
    meter: &'a mut Meter,
    /// The line that is being looked at, with its newline. It is empty at the end.
    line: Vec<u8>,
    number: usize,
}

impl<R: BufRead> Validator<'_, R> {
    fn input(&mut self) -> Result<usize> {
        self.advance()?;
        if self.line.is_empty() {
            return self.fail(0, "the input is empty");
        }
        let count = match self.format.cases {
            Framing::Counted => Some(self.count()?),
            Framing::Single => Some(1),
            Framing::UntilZeros | Framing::UntilEnd => None,
        };
        let closing = self.format.closing();
        let mut cases = 0;
        while count.map_or(self.line != closing.as_bytes(), |count| cases < count) {
            self.check_that_a_case_may_follow(cases, count)?;
            cases += 1;
            self.case(cases).map_err(|error| error.in_case(cases))?;
        }
        if cases == 0 {
            return self.fail(0, "the input has no case");
        } else if !closing.is_empty() {
            self.advance()?;
        }
        match &self.line[..] {
            [] => Ok(cases),
            b"\n" => self.fail(0, format!("{EXTRA_LINE} at the end")),
            _ => {
                self.fail(0, format!("the input should end here, after {}", counted(cases, "case")))
            }
        }
    }

    fn count(&mut self) -> Result<usize> {
        let [count] = self.numbers(["the number of cases"])?;
        let most = self.bounds.states_cases.then_some(self.bounds.max_cases);
        in_range("the number of cases", count, 1, most).map_err(|error| placed(error, 1))?;
        self.advance().map(|()| count)
    }

    fn check_that_a_case_may_follow(&self, cases: usize, count: Option<usize>) -> Result<()> {
        let zeros = self.format.sizing.zeros();
        match count {
            Some(count) if self.line.is_empty() => {
                let announced = counted(count, "case");
                self.fail(0, format!("the input announces {announced} but ends after {cases}"))
            }
            None if self.line.is_empty() => {
                self.fail(0, format!("the closing `{zeros}` is missing"))
            }
            None if self.format.cases == Framing::UntilZeros
                && self.text().strip_prefix(zeros.as_bytes()) == Some(b" 0") =>
            {
                self.fail(zeros.len(), format!("an extra zero after the closing `{zeros}`"))
            }
            _ => Ok(()),
        }
    }

    fn case(&mut self, case: usize) -> Result<()> {
        let InputFormat { cases, sizing, cells, blank_line_before_case, .. } = *self.format;
        let may_be_closing = cases == Framing::UntilZeros && self.line[0] == b'0';
        let is_apart = sizing == Sizing::None
            && case > 1
            && (self.format.fixed_size().is_none() || self.line == b"\n");
        if (blank_line_before_case || is_apart) && !may_be_closing {
            if self.line != b"\n" {
                return self.fail(0, "the empty line before the case is missing");
            }
            self.advance()?;
            if self.line.is_empty() || self.line == self.format.closing().as_bytes() {
                return Err(flaw_in_line(self.number - 1, format!("{EXTRA_LINE} at the end")));
            }
        }
        let first_line = self.number;
        let count = self.take_count()?;
        let size = self.size()?;
        if self.bounds.states_cases && case > self.bounds.max_cases {
            let most = counted(self.bounds.max_cases, "case");
            return self.fail(0, format!("[judge] allows at most {most}"));
        }
        if let Some(size) = size {
            self.check_size(size.into()).map_err(|error| placed(error, first_line))?;
            self.advance()?;
        }
        let found = match (cells, size) {
            (CellForm::Absent, _) => return Ok(()),
            (CellForm::Listed(order), Some(size)) => return self.list(size, order, count),
            (CellForm::Picture, _) => self.picture()?,
            (_, Some(_)) => return self.rows(size).map(drop),
            (_, None) => self.rows(self.format.fixed_size())?.into(),
        };
        self.check_size(found).map_err(|error| placed(error, first_line))
    }

    /// Takes the number of listed cells off the end of this line, if it follows the size there.
    fn take_count(&mut self) -> Result<Option<usize>> {
        let spaces = || (0..self.text().len()).filter(|&at| self.line[at] == b' ');
        let last = spaces().nth(usize::from(self.format.sizing.is_free()));
        let Some(at) = last.filter(|_| matches!(self.format.cells, CellForm::Listed(_))) else {
            return Ok(None);
        };
        let [count] = self.numbers_from(at + 1, [BLOCKED_CELLS])?;
        self.line.drain(at..self.text().len());
        Ok(Some(count))
    }

    /// The size on this line, if the format has sizes.
    fn size(&self) -> Result<Option<Size>> {
        let (sizing, names) = (self.format.sizing, ["the number of rows", "the number of columns"]);
        let size = match sizing {
            Sizing::None if self.line == b"\n" => return self.fail(0, EXTRA_LINE),
            Sizing::None => return Ok(None),
            Sizing::Side | Sizing::Length => sizing.of_extent(self.numbers(["the size"])?[0]),
            Sizing::RowsCols => self.numbers(names).map(|[rows, cols]| Size { rows, cols })?,
            Sizing::ColsRows => {
                self.numbers([names[1], names[0]]).map(|[cols, rows]| Size { rows, cols })?
            }
        };
        // The closing zeros come here only if their newline is missing.
        self.check_newline().map(|()| Some(size))
    }

    /// Its errors have no place yet.
    fn check_size(&mut self, size: Dimensions) -> Result<()> {
        let JudgeBounds { smallest, largest, states_lengths, .. } = *self.bounds;
        self.format.check_only_size(size.sides)?;
        let (sides, names) = match self.format.sizing.is_free() {
            true => (0..3, ["the number of rows", "the number of columns", "the number of layers"]),
            false => (1..2, ["the size"; 3]),
        };
        for side in sides {
            let most = states_lengths[side].then_some(largest.lengths()[side]);
            in_range(names[side], size.lengths()[side], smallest.lengths()[side], most)?;
        }
        limits::check(size.sides.area(), limits::CELLS, "the board", "cells")
            .map_err(|error| Error::input(error.message()))?;
        self.family.check_size(size.sides, self.meter)
    }

    /// The numbers that make up this line, with one space between them.
    fn numbers<const N: usize>(&self, names: [&str; N]) -> Result<[usize; N]> {
        self.numbers_from(0, names)
    }

    /// The same for the rest of the line, from byte `at` on.
    fn numbers_from<const N: usize>(&self, mut at: usize, names: [&str; N]) -> Result<[usize; N]> {
        let (text, mut numbers) = (self.text(), [0; N]);
        if self.line == b"\n" {
            return self.fail(0, format!("{EXTRA_LINE}, where {} should be", names[0]));
        }
        for (index, name) in names.into_iter().enumerate() {
            if index > 0 && text.get(at) != Some(&b' ') {
                return self.unexpected(at, &format!("a space and {name} are missing"));
            }
            at += usize::from(index > 0);
            let length = text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            numbers[index] = match &text[at..at + length] {
                [] => return self.unexpected(at, &format!("expected {name}")),
                [b'0', _, ..] => return self.fail(at, format!("a leading zero in {name}")),
                digits => (String::from_utf8_lossy(digits).parse())
                    .or_else(|_| self.fail(at, format!("{name} is too large")))?,
            };
            at += length;
        }
        match text[at..].trim_ascii() {
            _ if at == text.len() => Ok(numbers),
            [] => self.unexpected(at, "expected the end of the line"),
            _ => self.fail(at, format!("the line should end after {}", names[N - 1])),
        }
    }

    fn check_newline(&self) -> Result<()> {
        match self.line.last() {
            None | Some(b'\n') => Ok(()),
            Some(_) => self.fail(self.line.len(), "the newline at the end of the input is missing"),
        }
    }

    /// Moves to the next line, and refuses what no line may have.
    fn advance(&mut self) -> Result<()> {
        self.check_newline()?;
        self.line.clear();
        self.number += 1;
        let mut source = (&mut self.source).take(limits::CELLS as u64 + 2);
        self.meter.tick(source.read_until(b'\n', &mut self.line).map_err(Error::reading)?)?;
        if BYTE_ORDER_MARKS.iter().any(|mark| self.line.starts_with(mark)) {
            let message = "a byte-order mark (BOM); save the file as ASCII";
            return Err(flaw_in_line(self.number, message));
        }
        match self.line.iter().position(|&byte| byte == b'\r') {
            Some(at) if self.line[at..] == *b"\r\n" => {
                self.fail(at, "the line ends in CRLF, not LF")
            }
            Some(at) => self.fail(at, "a carriage return (CR); lines end in LF"),
            None if self.text().len() > limits::CELLS => {
                self.fail(0, "the line is longer than any row")
            }
            None => Ok(()),
        }
    }

    /// This line without its newline.
    fn text(&self) -> &[u8] {
        self.line.strip_suffix(b"\n").unwrap_or(&self.line)
    }

    fn character(&self, at: usize) -> char {
        let bytes = &self.text()[at..self.text().len().min(at + 4)];
        String::from_utf8_lossy(bytes).chars().next().unwrap_or('\n')
    }

    /// Blank space is hard to see, so it is named. For anything else, the message is `otherwise`.
    fn unexpected<T>(&self, at: usize, otherwise: &str) -> Result<T> {
        match self.character(at) {
            ' ' => self.fail(at, "an extra space"),
            '\t' => self.fail(at, "a tab"),
            _ => self.fail(at, otherwise),
        }
    }

    /// A flaw at byte `at` of this line.
    fn fail<T>(&self, at: usize, message: impl Into<String>) -> Result<T> {
        let [before, after] = [&self.text()[..at], &self.text()[at..]].map(String::from_utf8_lossy);
        let position = Position { line: self.number, column: before.chars().count() + 1 };
        let excerpt = (!self.text().is_empty()).then(|| Excerpt::new(&before, &after));
        Err(Error::input(message).at(position, excerpt))
    }
}

fn flaw_in_line(line: usize, message: impl Into<String>) -> Error {
    placed(Error::input(message), line)
}

/// Makes a flaw of an input error. Others, such as the time limit, stay what they are.
fn placed(error: Error, line: usize) -> Error {
    match error.kind() {
        ErrorKind::Input => error.at(Position { line, column: 1 }, None),
        _ => error,
    }
}

fn in_range(name: &str, value: usize, least: usize, most: Option<usize>) -> Result<()> {
    let bound = match most {
        Some(most) if value > most => format!("[judge] allows at most {most}"),
        _ if value >= least => return Ok(()),
        _ if least == 1 => "it must be at least 1".into(),
        _ => format!("[judge] asks for at least {least}"),
    };
    Err(Error::input(format!("{name} is {value}, but {bound}")))
}
