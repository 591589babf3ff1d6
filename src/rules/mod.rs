//! A validated rule file, which is also the library's way in.

pub(crate) mod builtin;
mod file;

use std::io::{Read, Write};

use crate::answer::Answer;
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Position, Result, counted};
use crate::base::limits;
use crate::base::meter::Meter;
use crate::base::text::read_text;
use crate::family::values::Flaw;
use crate::family::{Family, Method, Solver};
use crate::grid::{Board, Size};
use crate::judge::{InputFormat, Reader, Template};
use crate::options::Options;

/// The largest input that a judge gives. It bounds generated inputs, never solving.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub max_cases: usize,
    pub max_size: usize,
}

/// A puzzle: its input format, its rules and its output format.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The text of the rule file.
    pub(crate) source: String,
    title: Option<String>,
    pub(crate) input: InputFormat,
    pub(crate) bounds: Bounds,
    pub(crate) answer: Template,
    pub(crate) impossible: Option<Template>,
    pub(crate) family: Family,
}

impl Rules {
    /// The names that [`Rules::builtin`] knows. Later releases may add to them.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        builtin::names()
    }

    /// Loads a built-in puzzle, such as `"trail"` or `"abcd"`.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        Self::from_toml(builtin::text(name)?)
    }

    /// Validates the text of a rule file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        file::parse(text)
    }

    /// Validates a rule file in any of the encodings that judge input may have.
    pub(crate) fn from_file(source: impl Read) -> Result<Self> {
        let bytes = read_text(source, limits::RULE_BYTES + 1).map_err(Error::reading)?;
        limits::check(bytes.len(), limits::RULE_BYTES, "the rule file", "bytes")?;
        let (bad, message) = match str::from_utf8(&bytes) {
            Ok(text) => match text.find('\0') {
                None => return Self::from_toml(text),
                Some(at) => {
                    (at, "a NUL byte: this is not text, or is UTF-16 without a byte-order mark")
                }
            },
            Err(error) => {
                (error.valid_up_to(), "the file is not valid UTF-8 here; save it as UTF-8")
            }
        };
        Err(file::locate(
            Flaw { span: bad..bad, message: message.into() },
            &String::from_utf8_lossy(&bytes),
        ))
    }

    /// The rule file's `title`.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Builds a board from its rows, written in the rules' input symbols.
    ///
    /// In an error's position, the line is the row.
    pub fn board(&self, rows: &[impl AsRef<str>]) -> Result<Board, Error> {
        let alphabet = self.input.alphabet;
        let size = Size {
            rows: rows.len(),
            cols: rows.first().map_or(0, |row| row.as_ref().chars().count()),
        };
        limits::check(size.area(), limits::CELLS, "the board", "cells")?;
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let at = |column: usize| Position { line: index + 1, column: column + 1 };
            if let Some((column, stray)) =
                row.char_indices().find(|&(_, c)| alphabet.bit(c).is_none())
            {
                return Err(Error::input(alphabet.unknown(stray)).at(at(column), None));
            }
            if row.len() != size.cols {
                let message =
                    format!("expected {}, found {}", counted(size.cols, "cell"), row.len());
                return Err(Error::input(message).at(at(row.len().min(size.cols)), None));
            }
        }
        if let Some(rule) = self.input.sizing.why_illegal(size) {
            return Err(Error::input(format!("the board is {size}, but {rule}")));
        }
        let symbol = |row: usize, col: usize| char::from(rows[row].as_ref().as_bytes()[col]);
        Ok(Board::from_fn(size, |cell| alphabet.bit(symbol(cell.row(), cell.col())) == Some(true)))
    }

    /// Reads a judge's input lazily, a board at a time, as leniently as the command line does.
    ///
    /// The iterator ends after its first error. `input` needs no buffering.
    pub fn read<R: Read>(&self, input: R) -> impl Iterator<Item = Result<Board, Error>> + use<R> {
        let mut reader = Reader::new(input, self.input);
        std::iter::from_fn(move || {
            let mut board = Board::empty();
            reader.read(&mut board).map(|read| read.then_some(board)).transpose()
        })
    }

    /// Solves one board. A limit that is reached gives an error, never an answer.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Answer, Error> {
        let mut meter = Meter::new(Budget::default().within(options.time_limit));
        meter.budget.check()?;
        let method = Method { strategy: options.strategy, ..Method::default() };
        let mut answer = Answer::impossible();
        Solver::new(&self.family, &method).solve(board, &mut answer, &mut meter)?;
        Ok(answer)
    }

    /// Writes `answer` as the judge wants it for case number `case`, counted from 1.
    pub fn write(&self, case: usize, answer: &Answer, mut output: impl Write) -> Result<(), Error> {
        if answer.is_impossible() && self.impossible.is_none() {
            return Err(Error::new(
                ErrorKind::Rules,
                "these rules have no text for an impossible board",
            ));
        }
        output.write_all(&self.text(case, answer)).map_err(Error::writing)
    }

    /// Appends the judge's text for `answer`.
    pub(crate) fn append(&self, case: usize, answer: &Answer, text: &mut Vec<u8>) {
        let template = self.impossible.as_ref().filter(|_| answer.is_impossible());
        template.unwrap_or(&self.answer).write(case, answer, text);
    }

    pub(crate) fn text(&self, case: usize, answer: &Answer) -> Vec<u8> {
        let mut text = Vec::new();
        self.append(case, answer, &mut text);
        text
    }
}
