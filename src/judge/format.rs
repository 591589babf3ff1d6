//! How a judge's input frames its boards, and the writing of input in that strict form.

use serde::Deserialize;

use super::Alphabet;
use crate::grid::{Board, Canvas, Size};

/// How the reader knows where the cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Framing {
    Counted,
    UntilZeros,
    UntilEnd,
    Single,
}

/// The numbers above a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Sizing {
    Side,
    RowsCols,
    ColsRows,
    Length,
    /// There are none: an empty line ends a board.
    None,
}

impl Sizing {
    /// The board that is `extent` long in each direction that this sizing has.
    pub(crate) fn of_extent(self, extent: usize) -> Size {
        Size { rows: if self == Self::Length { 1 } else { extent }, cols: extent }
    }

    /// Whether rows and columns are chosen apart.
    pub(crate) fn is_free(self) -> bool {
        !matches!(self, Self::Side | Self::Length)
    }

    /// Says what is wrong with a size that this sizing cannot express.
    pub(crate) fn why_illegal(self, size: Size) -> Option<&'static str> {
        match self {
            _ if size.area() == 0 => Some("a board has at least one cell"),
            Self::Side if size.rows != size.cols => Some("the boards of this puzzle are square"),
            Self::Length if size.rows != 1 => Some("the boards of this puzzle have one row"),
            _ => None,
        }
    }

    /// The size that ends an `until-zeros` input.
    pub(crate) fn zeros(self) -> &'static str {
        if self.is_free() { "0 0" } else { "0" }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InputFormat {
    pub cases: Framing,
    pub sizing: Sizing,
    /// If false, a case is only its size, and all its cells are open.
    pub has_cells: bool,
    pub blank_line_before_case: bool,
    pub alphabet: Alphabet,
}

impl InputFormat {
    /// What comes before the first of `count` cases.
    pub(crate) fn opening(&self, count: usize) -> String {
        if self.cases == Framing::Counted { format!("{count}\n") } else { String::new() }
    }

    /// What comes after the last case.
    pub(crate) fn closing(&self) -> String {
        match self.cases {
            Framing::UntilZeros => format!("{}\n", self.sizing.zeros()),
            Framing::Counted | Framing::UntilEnd | Framing::Single => String::new(),
        }
    }

    /// Says why `board` cannot be case number `case` of an input, if it cannot.
    pub(crate) fn why_unwritable(&self, case: usize, board: &Board) -> Option<&'static str> {
        if self.cases == Framing::Single && case > 1 {
            return Some("an input of this puzzle has a single case");
        }
        let is_open = || board.count() == board.size().area();
        (!self.has_cells && !is_open())
            .then_some("an input of this puzzle has only sizes, so all cells must be open")
    }

    /// Appends case number `case`, counted from 1.
    pub(crate) fn write_case(&self, case: usize, board: &Board, text: &mut Vec<u8>) {
        if self.blank_line_before_case || self.sizing == Sizing::None && case > 1 {
            text.push(b'\n');
        }
        let Size { rows, cols } = board.size();
        let header = match self.sizing {
            Sizing::Side | Sizing::Length => format!("{cols}\n"),
            Sizing::RowsCols => format!("{rows} {cols}\n"),
            Sizing::ColsRows => format!("{cols} {rows}\n"),
            Sizing::None => String::new(),
        };
        text.extend(header.bytes());
        if self.has_cells {
            Canvas::append_board(text, board, self.alphabet.symbols);
        }
    }

    /// A whole input file.
    pub(crate) fn write_all<'a>(
        &self,
        boards: impl ExactSizeIterator<Item = &'a Board>,
    ) -> Vec<u8> {
        let mut text = self.opening(boards.len()).into_bytes();
        boards.zip(1..).for_each(|(board, case)| self.write_case(case, board, &mut text));
        text.extend(self.closing().bytes());
        text
    }
}
