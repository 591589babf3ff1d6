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

    /// The cells that have a word as their label, and those that have a number, such as a calendar's months and days.
    #[cfg(feature = "page")]
    pub(crate) fn labeled_cells(&self, board: &Board) -> Vec<Vec<Cell>> {
        let of_kind = |is_number| {
            let is_of_kind = |label: &str| label.parse::<u32>().is_ok() == is_number;
            Vec::from_iter(
                board.cells().filter(|&cell| self.label(board, cell).is_some_and(is_of_kind)),
            )
        };
        [false, true]
            .map(of_kind)
            .into_iter()
            .filter(|cells| self.has_blocked && !cells.is_empty())
            .collect()
    }
}
