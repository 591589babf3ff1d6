//! `tiling.labels`: a word for each cell, which pictures show where no tile lies.

use serde::Deserialize;
use toml::Spanned;

use super::Tiling;
use crate::base::error::one_line;
use crate::family::values::{Checked, flaw};
use crate::grid::{Board, Cell};

/// A longer word could not be read within a cell.
const LONGEST: usize = 10;

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a row of `labels` is a string of words, such as \"Jan Feb Mar\", or a list of them"
)]
pub(super) enum Row {
    Spaced(String),
    Listed(Vec<String>),
}

impl Row {
    pub(super) fn words(row: &Spanned<Self>) -> Checked<Vec<String>> {
        let words = match row.get_ref() {
            Self::Spaced(text) => Vec::from_iter(text.split_whitespace().map(one_line)),
            Self::Listed(words) => words.iter().map(|word| one_line(word)).collect(),
        };
        match words.iter().find(|word| word.chars().count() > LONGEST) {
            Some(word) => flaw(
                row,
                format!("the label `{word}` is too long: a cell has room for {LONGEST} characters"),
            ),
            None => Ok(words),
        }
    }
}

impl Tiling {
    /// The label of `cell`, if its row of `board` has one word for each cell, blocked or not.
    pub(crate) fn label(&self, board: &Board, cell: Cell) -> Option<&str> {
        let words = self.labels.get(cell.row()).filter(|_| self.labels.len() == board.rows())?;
        let cells = (0..board.cols()).filter(|&col| board.has(Cell::new(cell.row(), col)));
        let place = cells
            .clone()
            .position(|col| col == cell.col())
            .filter(|_| cells.count() == words.len())?;
        Some(words[place].as_str()).filter(|word| !word.is_empty())
    }

    /// The labeled cells in reading order, cut where words give way to numbers or back: a calendar's months, days and weekdays.
    #[cfg(feature = "page")]
    pub(crate) fn labeled_cells(&self, board: &Board) -> Vec<Vec<Cell>> {
        let is_number = |cell| Some(self.label(board, cell)?.parse::<u32>().is_ok());
        let cells = Vec::from_iter(
            board.cells().filter(|&cell| self.has_blocked && is_number(cell).is_some()),
        );
        cells.chunk_by(|&one, &next| is_number(one) == is_number(next)).map(Vec::from).collect()
    }
}
