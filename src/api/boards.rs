//! Making, reading, validating, generating and writing boards.

use std::io::{BufReader, Read, Write};

use super::Options;
use crate::base::error::{Error, Position, Result, counted};
use crate::base::limits;
use crate::grid::{Board, Cell, Given, Size};
use crate::judge::{CellForm, Reader, strict};
use crate::rules::Rules;
use crate::tools::generate::Generator;

impl Rules {
    /// Builds a board from its rows, written in the rules' input symbols.
    ///
    /// On hexagons, triangles and cubes, and with `input.ragged`, they are a picture in which a space
    /// is no cell. Under rules with regions they are a map, or rows such as `AABB | ..*.`. In an error's position, the line is the row.
    ///
    /// ```
    /// let board = gridsolve::Rules::builtin("soma")?.board(&["..  ..", ".#  ##"])?;
    /// assert_eq!((board.to_string().as_str(), board.cell(0, 2)), (".. ..\n.# ##", None));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn board(&self, rows: &[impl AsRef<str>]) -> Result<Board, Error> {
        let alphabet = &self.input.alphabet;
        if self.input.cells == CellForm::Picture
            || self.input.has_map_or_fixed_size()
            || alphabet.ignored != 0
        {
            let text = Vec::from_iter(rows.iter().map(AsRef::as_ref)).join("\n");
            return Ok(Reader::new(text.as_bytes(), self.input)
                .only_board()?
                .shown_in(alphabet.symbols));
        }
        let size = Size {
            rows: rows.len(),
            cols: rows.first().map_or(0, |row| row.as_ref().chars().count()),
        };
        limits::check(size.area(), limits::CELLS, "the board", "cells")?;
        let (mut board, mut givens) = (Board::filled(size, false), Vec::new());
        for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let error = |message, col: usize| {
                Error::input(message).at(Position { line: row + 1, column: col + 1 }, None)
            };
            if let Some((col, stray)) =
                text.char_indices().find(|&(_, found)| !alphabet.is_cell(found))
            {
                return Err(error(alphabet.unknown(stray), col));
            }
            if text.len() != size.cols {
                let (cells, hint) = (counted(size.cols, "cell"), self.input.ragged_hint());
                let message = format!("expected {cells}, found {}{hint}", text.len());
                return Err(error(message, text.len().min(size.cols)));
            }
            for (col, symbol) in text.chars().filter_map(|found| alphabet.read(found)).enumerate() {
                let cell = Cell::new(row, col);
                board.set(cell, symbol != alphabet.symbols[0]);
                givens.extend(
                    (!alphabet.symbols.contains(&symbol)).then_some(Given { cell, symbol }),
                );
            }
        }
        self.check_size(size.into(), "the board")?;
        let mut board = board.with_givens(givens).shown_in(alphabet.symbols);
        board.make_optional(alphabet.optional);
        self.family.check_board(&board).map(|()| board)
    }

    /// As [`Rules::board`], from one string of lines as it stands in a program or a file. Common indentation, a
    /// byte-order mark, blanks at the ends of lines, and empty lines before and after make no difference.
    ///
    /// A first row on the line of a string's opening quote lacks the indentation of the others. Where indentation
    /// says where the cells are, a first row that sticks out by two columns or more is therefore an error,
    /// unless an empty line comes before it.
    ///
    /// ```
    /// let rules = gridsolve::Rules::builtin("calendar")?;
    /// assert_eq!(rules.parse_board("\n    ...\n     .#\n")?, rules.board(&["...", " .#"])?);
    /// assert!(rules.parse_board("...\n     .#").is_err());
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn parse_board(&self, text: &str) -> Result<Board, Error> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = textwrap::dedent(
            text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n").trim_end(),
        );
        let is_indented = self.input.cells == CellForm::Picture && !self.input.grid.has_layers;
        let mut rows =
            Vec::from_iter(text.lines().map(if is_indented { str::trim_end } else { str::trim }));
        if let [first, later @ ..] = &rows[..]
            && !first.is_empty()
            && !later.is_empty()
            && later.iter().all(|row| row.starts_with("  "))
        {
            let fault = "all rows but the first are indented, as they are if that stands on the line of the \
                         quotes; begin the text with a line break, and indent each row as it is meant";
            return Err(Error::input(fault).at(Position { line: 2, column: 1 }, None));
        }
        rows.drain(..rows.iter().take_while(|row| row.is_empty()).count());
        self.board(&rows)
    }

    /// Reads a judge's input lazily, a board at a time, as leniently as the command line does.
    ///
    /// The iterator ends after its first error. `input` needs no buffering.
    pub fn read<R: Read>(&self, input: R) -> impl Iterator<Item = Result<Board, Error>> + use<R> {
        let (mut reader, symbols) = (Reader::new(input, self.input), self.input.alphabet.symbols);
        std::iter::from_fn(move || {
            let mut board = Board::empty();
            reader.read(&mut board).map(|read| read.then(|| board.shown_in(symbols))).transpose()
        })
    }

    /// Checks that `input` is strictly formatted and within the rules' `[judge]` bounds, as
    /// `gridsolve validate` does, and gives its number of cases. `input` needs no buffering.
    ///
    /// The first flaw is an error with a [position](Error::position). An error without one, such as a
    /// failed read, says nothing about the input.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let (rules, options) = (Rules::builtin("triviador")?, Options::default());
    /// assert_eq!(rules.validate("1\n3\nXOX\n".as_bytes(), &options)?, 1);
    /// let flaw = rules.validate("1\n3\nXOX \n".as_bytes(), &options).unwrap_err();
    /// assert_eq!(flaw.position().map(|at| (at.line, at.column)), Some((3, 4)));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn validate(&self, input: impl Read, options: &Options) -> Result<usize, Error> {
        strict::validate(
            BufReader::new(input),
            &self.input,
            &self.bounds,
            &self.family,
            &mut options.meter()?,
        )
    }

    /// Endless boards of mixed kinds and sizes within the rules' `[judge]` bounds: those of
    /// `gridsolve generate`. Within a release, a seed gives the same boards on every 64-bit platform.
    ///
    /// ```
    /// use gridsolve::{Board, Options, Rules};
    ///
    /// let rules = Rules::builtin("abcd")?;
    /// let boards: Vec<Board> = rules.generate(7, &Options::default()).take(3).collect::<Result<_, _>>()?;
    /// let mut input = Vec::new();
    /// rules.write_input(&boards, &mut input)?;
    /// assert_eq!(rules.read(&input[..]).collect::<Result<Vec<_>, _>>()?, boards);
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn generate<'a>(
        &'a self,
        seed: u64,
        options: &Options,
    ) -> impl Iterator<Item = Result<Board, Error>> + use<'a> {
        let (mut generator, options) = (Generator::new(self, seed), options.clone());
        std::iter::repeat_with(move || {
            Ok(generator
                .next(None, None, &mut options.meter()?)?
                .shown_in(self.input.alphabet.symbols))
        })
    }

    /// Writes `boards` as one strictly formatted input.
    pub fn write_input(&self, boards: &[Board], mut output: impl Write) -> Result<(), Error> {
        for (board, case) in boards.iter().zip(1..) {
            self.check_size(board.size().into(), "the board")
                .and_then(|()| self.family.check_board(board))
                .and_then(|()| {
                    self.input
                        .why_unwritable(case, board)
                        .map_or(Ok(()), |reason| Err(Error::input(reason)))
                })
                .map_err(|error| error.in_case(case))?;
        }
        output.write_all(&self.input.write_all(boards.iter())).map_err(Error::writing)
    }
}
