//! Reads the cases of a judge's input, one at a time: the count, the sizes and the ending.

mod lines;
mod listed;
mod numbers;
mod picture;
mod resume;
mod row;

use std::io::Read;

pub(super) use lines::no_region;
pub(crate) use resume::CANNOT_GO_ON;
use resume::Remains;
use row::RowReader;

use super::{CellForm, Framing, InputFormat, Sizing};
use crate::base::error::{Error, Result, counted};
use crate::base::limits;
use crate::base::text::{Next, Scanner};
use crate::grid::{Board, Dimensions, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    /// The one case is an open board of this size, and there is no text.
    Made(Dimensions),
    /// Cases follow, in a known number or not. They have no sizes if `bare`.
    Reading {
        count: Option<usize>,
        bare: bool,
    },
    Done,
}

pub(crate) struct Reader<R> {
    text: Scanner<R>,
    format: InputFormat,
    stage: Stage,
    cases_read: usize,
    /// The row of a board that is being read. It is `None` once the text of the board has been passed.
    row: Option<usize>,
    /// After an error: what is left of its case, if that is known.
    remains: Option<Remains>,
    /// Whether an error has ended the reading.
    has_failed: bool,
    /// A note on the first size whose two numbers were run together, as in `33` for 3 by 3.
    split: Option<String>,
    /// A note on an input that lacks all its numbers, or its closing zeros.
    repair: Option<String>,
    /// How many boards look like one row or one layer of a larger one.
    slices: usize,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(source: R, format: InputFormat) -> Self {
        let text = Scanner::new(source).ignoring(format.alphabet.ignored);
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
            slices: 0,
        }
    }

    /// Makes one open board of `size` the whole input, in place of the source's text.
    pub(crate) fn of_open_board(self, size: Dimensions) -> Self {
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

    /// Reads a text that is one bare board, and nothing else.
    pub(crate) fn only_board(mut self) -> Result<Board> {
        if self.skip_to_case()? == Next::End {
            return self.text.fail("a board has at least one cell");
        }
        let mut board = Board::empty();
        self.case(None, true, &mut board)?;
        let ending = match (self.format.grid.has_layers, self.format.fixed_size()) {
            (true, _) => "the empty line that ends the board (its layers stand side by side)",
            (_, Some(_)) => "the board",
            _ => "the empty line that ends the board",
        };
        self.close(ending).map(|()| board)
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
        self.text.is_drained()
    }

    /// One sentence on what had to be assumed about an untidy input, if anything.
    pub(crate) fn note(&self) -> Option<String> {
        let advice = match self.format.grid.has_layers {
            true => {
                "if they are the layers of one board, write them side by side, with a space between"
            }
            false => "if they are the rows of one board, leave those lines out",
        };
        let sliced = (self.slices > 1 && self.slices == self.cases_read)
            .then(|| format!("empty lines make this several boards; {advice}"));
        let parts =
            Vec::from_iter([&self.split, &self.repair, &sliced].into_iter().flatten().cloned());
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    fn rows(&mut self) -> RowReader<'_, R> {
        RowReader { text: &mut self.text, format: &self.format, row: &mut self.row }
    }

    /// Moves to the next case, and returns its first character. A picture keeps its indentation.
    #[inline]
    fn skip_to_case(&mut self) -> Result<Next> {
        match self.format.cells {
            CellForm::Picture => self.text.skip_empty_lines(),
            _ => self.text.skip_blanks(true),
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
                (*board, self.stage) = (size.board(true), Stage::Done);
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
        let Next::Char(first) = self.skip_to_case()? else {
            return self.text.fail("the input is empty");
        };
        let InputFormat { cases, sizing, cells, ref alphabet, .. } = self.format;
        let has_rows = matches!(cells, CellForm::Rows | CellForm::Picture);
        let (count, bare) = ((cases == Framing::Single).then_some(1), sizing == Sizing::None);
        let expects_number = !bare || cases == Framing::Counted;
        if expects_number
            && has_rows
            && alphabet.is_cell(first)
            && !alphabet.has_digit()
            && !self.format.has_map
        {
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
        self.text.skip_blanks(true)?;
        let count = self.number("the number of cases")?;
        if count.value == usize::MAX {
            return self.text.fail("the number of cases is too large");
        }
        self.text.advance(count.digits);
        if cells == CellForm::Picture && matches!(self.text.skip_blanks(false)?, Next::Char(_)) {
            return self.text.fail("expected the end of the line after the number of cases");
        }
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
        if self.skip_to_case()? == Next::End {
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
        if bare && self.format.has_map_or_fixed_size() {
            return self.by_lines(self.format.fixed_size(), board).map(|()| true);
        } else if bare {
            let read = match self.format.cells {
                CellForm::Picture => self.picture().map(|read| *board = read),
                _ => self.rows().bare(board),
            };
            let remains = self.row.map_or(Remains::Nothing, |_| Remains::Bare);
            self.slices += usize::from(read.is_ok() && self.format.is_slice(board));
            return read.map(|()| true).inspect_err(|_| self.remains = Some(remains));
        }
        let (size, digits) = self.size()?;
        if size.cols == 0
            && self.format.cases == Framing::UntilZeros
            && (size.rows == 0 || self.format.sizing == Sizing::Length)
        {
            self.text.advance(digits);
            return self.skip_empty_list().map(|()| false);
        }
        let line = self.text.line();
        let read = self.sized(size, digits, board);
        read.map(|()| true).inspect_err(|_| {
            self.remains = match self.row.filter(|_| self.format.has_cells()) {
                None => Some(Remains::Nothing),
                // What is left then looks like a size.
                Some(_) if self.format.may_have_digits() => None,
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
            area => limits::check(area, limits::CELLS, "the board", "cells")
                .and_then(|()| self.format.check_only_size(size)),
        };
        let checked = checked.map_err(|error| self.text.blame(error));
        self.text.advance(digits);
        self.row = Some(0);
        checked?;
        *board = match self.format.cells {
            CellForm::Rows if self.format.has_map => return self.by_lines(Some(size), board),
            CellForm::Rows | CellForm::Picture => return self.rows().sized(size, board),
            CellForm::Listed(order) => self.listed(size, order)?,
            CellForm::Absent => Board::filled(size, true),
        };
        Ok(())
    }
}
