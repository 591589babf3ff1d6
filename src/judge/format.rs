//! How a judge's input frames its boards, and the writing of input in that strict form.

use serde::Deserialize;

use super::Alphabet;
use crate::base::bits::spell_row;
use crate::grid::{Board, Size};

/// How the reader knows where the cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cases {
    Counted,
    UntilZeros,
    UntilEnd,
}

/// The numbers above a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Sizing {
    Side,
    RowsCols,
    Length,
}

impl Sizing {
    /// The board that is `extent` long in each direction that this sizing has.
    pub(crate) fn of_extent(self, extent: usize) -> Size {
        Size { rows: if self == Self::Length { 1 } else { extent }, cols: extent }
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
        if self == Self::RowsCols { "0 0" } else { "0" }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InputFormat {
    pub cases: Cases,
    pub sizing: Sizing,
    pub blank_line_before_case: bool,
    pub alphabet: Alphabet,
}

impl InputFormat {
    /// What comes before the first of `count` cases.
    pub(crate) fn opening(&self, count: usize) -> String {
        if self.cases == Cases::Counted { format!("{count}\n") } else { String::new() }
    }

    /// What comes after the last case.
    pub(crate) fn closing(&self) -> String {
        match self.cases {
            Cases::UntilZeros => format!("{}\n", self.sizing.zeros()),
            Cases::Counted | Cases::UntilEnd => String::new(),
        }
    }

    pub(crate) fn write_case(&self, board: &Board, text: &mut Vec<u8>) {
        if self.blank_line_before_case {
            text.push(b'\n');
        }
        if self.sizing == Sizing::RowsCols {
            text.extend(format!("{} ", board.rows()).bytes());
        }
        text.extend(format!("{}\n", board.cols()).bytes());
        for row in 0..board.rows() {
            let start = text.len();
            text.resize(start + board.cols() + 1, b'\n');
            spell_row(board.row(row), self.alphabet.symbols, &mut text[start..][..board.cols()]);
        }
    }

    /// A whole input file.
    pub(crate) fn write_all<'a>(
        &self,
        boards: impl ExactSizeIterator<Item = &'a Board>,
    ) -> Vec<u8> {
        let mut text = self.opening(boards.len()).into_bytes();
        boards.for_each(|board| self.write_case(board, &mut text));
        text.extend(self.closing().bytes());
        text
    }
}
