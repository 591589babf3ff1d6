//! How a judge's input frames its boards, and the writing of input in that strict form.

use serde::Deserialize;

use super::Alphabet;
use crate::base::error::{Error, Result};
use crate::family::values::Words;
use crate::grid::{Board, Canvas, Cell, Dimensions, Map, SQUARE, Size, Tessellation};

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

impl Words for Sizing {
    const EXPECTED: &str = "a word such as \"rows-cols\", or [rows, columns] of every board";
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

    /// The size that ends an `until-zeros` input.
    pub(crate) fn zeros(self) -> &'static str {
        if self.is_free() { "0 0" } else { "0" }
    }
}

/// How a case says which of its cells are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellForm {
    /// Rows of one length, in which spaces mean nothing.
    Rows,
    /// A picture, in which a space is no cell.
    Picture,
    /// The number of blocked cells, and then the row and column of each.
    Listed(PairOrder),
    /// A case is only its size, and all its cells are open.
    Absent,
}

/// Which number of a listed cell comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PairOrder {
    RowCol,
    ColRow,
}

impl PairOrder {
    /// Turns a row and a column into the written order, or back.
    pub(super) fn arrange<T>(self, [row, col]: [T; 2]) -> [T; 2] {
        if self == Self::RowCol { [row, col] } else { [col, row] }
    }
}

/// The one size of all boards, by where the rules state it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OnlySize {
    /// In `input.size`. A board then needs no empty line to end it, and may stand on one line.
    Fixed(Size),
    /// By a picture in `groups`.
    OfPicture(Size),
}

impl OnlySize {
    pub(crate) fn size(self) -> Size {
        let (Self::Fixed(size) | Self::OfPicture(size)) = self;
        size
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InputFormat {
    pub cases: Framing,
    pub sizing: Sizing,
    /// The size of every board, if the rules allow only one.
    pub only_size: Option<OnlySize>,
    pub grid: &'static Tessellation,
    pub cells: CellForm,
    /// Whether `input.ragged` could be added to the rules, for errors to suggest.
    pub could_be_ragged: bool,
    /// Whether a case is a map of regions, beside which the rows of its board may stand.
    pub has_map: bool,
    pub blank_line_before_case: bool,
    /// The cells of the pieces that must be used, for notes on boards that are too small.
    pub least_cells: usize,
    pub alphabet: Alphabet,
}

impl InputFormat {
    /// Says what is wrong with a size that these boards cannot have.
    pub(crate) fn why_illegal(&self, size: Size) -> Option<String> {
        Some(match (self.sizing, self.only_size.filter(|only| only.size() != size)) {
            _ if size.area() == 0 => "a board has at least one cell".into(),
            (_, Some(OnlySize::Fixed(only))) => format!("the boards of this puzzle are {only}"),
            (_, Some(OnlySize::OfPicture(only))) => format!("the picture in `groups` is {only}"),
            (Sizing::Side, _) if size.rows != size.cols => {
                "the boards of this puzzle are square".into()
            }
            (Sizing::Length, _) if size.rows != 1 => {
                "the boards of this puzzle have one row".into()
            }
            _ => return None,
        })
    }

    pub(crate) fn fixed_size(&self) -> Option<Size> {
        if let Some(OnlySize::Fixed(size)) = self.only_size { Some(size) } else { None }
    }

    /// Fails if the rules allow only one size, and that is not `size`.
    pub(super) fn check_only_size(&self, size: Size) -> Result<()> {
        match self.only_size.and_then(|_| self.why_illegal(size)) {
            Some(rule) => Err(Error::input(format!("the board is {size}, but {rule}"))),
            None => Ok(()),
        }
    }

    pub(crate) fn has_map_or_fixed_size(&self) -> bool {
        self.has_map || self.fixed_size().is_some()
    }

    /// Whether `symbol` can name a region of a map.
    pub(super) fn is_region(&self, symbol: u8) -> bool {
        symbol.is_ascii_graphic()
            && ![Map::NONE, Map::BAR].contains(&symbol)
            && self.alphabet.ignored >> symbol & 1 == 0
    }

    /// Whether a digit may be a part of a board, so that it cannot be told from a size.
    pub(super) fn may_have_digits(&self) -> bool {
        self.alphabet.has_digit() || self.cells != CellForm::Rows || self.has_map
    }

    pub(crate) fn has_cells(&self) -> bool {
        self.cells != CellForm::Absent
    }

    /// Whether a board can have clear cells. If not, generating and shrinking can vary only its size and its givens.
    pub(crate) fn has_clear_cells(&self) -> bool {
        self.has_cells() && self.alphabet.has_clear
    }

    /// Whether its boards are pictures of squares.
    pub(crate) fn is_ragged(&self) -> bool {
        self.cells == CellForm::Picture && self.grid == &SQUARE
    }

    /// The board that is `extent` long in each direction that these boards have.
    pub(crate) fn of_extent(&self, extent: usize) -> Dimensions {
        let layers = if self.grid.has_layers { extent } else { 1 };
        Dimensions { grid: self.grid, sides: self.sizing.of_extent(extent), layers }
    }

    /// Whether `board` is more likely a part of one than a whole: one row or layer that is too small for the
    /// pieces, or one layer where no piece is required.
    pub(super) fn is_slice(&self, board: &Board) -> bool {
        let is_small = || board.count() < self.least_cells;
        match self.grid.has_layers {
            true => board.dimensions().layers == 1 && (self.least_cells == 0 || is_small()),
            false => self.sizing != Sizing::Length && board.rows() == 1 && is_small(),
        }
    }

    /// A clause to end the message about a row of another length with, or nothing.
    pub(crate) fn ragged_hint(&self) -> &'static str {
        match self.could_be_ragged {
            true => "; if the rows are meant to differ, the rules need `input.ragged = true`",
            false => "",
        }
    }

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
        } else if board.has_spaces() && self.cells != CellForm::Picture {
            return Some("the board is ragged, and an input of this puzzle has rectangles");
        }
        let is_open = || board.count() == board.size().area();
        (!self.has_cells() && !is_open())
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
        match self.cells {
            CellForm::Rows | CellForm::Picture => {
                Canvas::append_case(text, board, self.alphabet.symbols)
            }
            CellForm::Listed(order) => {
                let line = |cell: Cell| {
                    let [first, second] = order.arrange([cell.row() + 1, cell.col() + 1]);
                    format!("{first} {second}\n").into_bytes()
                };
                text.extend(format!("{}\n", rows * cols - board.count()).bytes());
                text.extend(board.cells().filter(|&cell| !board.get(cell)).flat_map(line));
            }
            CellForm::Absent => {}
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
