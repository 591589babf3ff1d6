//! Makes a board of the lines of a picture.

use super::InputFormat;
use crate::base::error::{Error, Excerpt, Position, Result};
use crate::base::limits;
use crate::grid::{Board, Drawing, Misdrawn};

/// The lines of one picture as they were typed, in input symbols and spaces.
pub(super) struct Lines {
    /// The number of the first in its file.
    first: usize,
    pub rows: Vec<Vec<u8>>,
    widest: usize,
}

impl Lines {
    pub(super) fn starting_at(first: usize) -> Self {
        Self { first, rows: Vec::new(), widest: 0 }
    }

    /// Fails, without a place, if one more row of `width` would make the picture too large.
    pub(super) fn make_room(&mut self, width: usize) -> Result<()> {
        self.widest = self.widest.max(width);
        let area = self.widest.saturating_mul(self.rows.len() + 1);
        limits::check(area, limits::CELLS, "the board", "cells, spaces included")
    }

    pub(super) fn board(&self, format: &InputFormat) -> Result<Board> {
        let (grid, alphabet) = (format.grid, &format.alphabet);
        let drawing = Drawing::new(grid, self.rows.clone()).map_err(|fault| self.blame(fault))?;
        // Rows of one length may have spaces between their cells, so people expect that here too.
        if grid.cells_adjoin_in_rows()
            && let Some(fault) = self.spaced_cells()
        {
            return Err(self.blame(fault));
        }
        if let Some(fault) = alphabet.start.and_then(|start| self.wrong_start(start)) {
            return Err(self.blame(fault));
        }
        Ok(drawing.board(alphabet.symbols, alphabet.optional))
    }

    /// The first space between two cells, if no two cells stand side by side.
    fn spaced_cells(&self) -> Option<Misdrawn> {
        if self.rows.iter().flat_map(|row| row.windows(2)).any(|pair| !pair.contains(&b' ')) {
            return None;
        }
        let is_gap = |three: &[u8]| three[0] != b' ' && three[2] != b' ';
        let mut rows = self.rows.iter().enumerate();
        let (row, col) =
            rows.find_map(|(row, text)| Some((row, text.windows(3).position(is_gap)?)))?;
        let message = "all cells stand between spaces, and here a space is no cell; type the cells \
                       of a row side by side, with the blocked symbol for a hole";
        Some(Misdrawn { row, col: col + 1, message: message.into() })
    }

    fn wrong_start(&self, start: u8) -> Option<Misdrawn> {
        let mut places = self.rows.iter().enumerate().flat_map(|(row, text)| {
            (0..text.len()).filter(move |&col| text[col] == start).map(move |col| (row, col))
        });
        let start = char::from(start);
        let ((row, col), message) = match places.next() {
            None => ((0, 0), format!("the board has no start `{start}`")),
            Some(_) => (places.next()?, format!("a second start `{start}`")),
        };
        Some(Misdrawn { row, col, message })
    }

    pub(super) fn blame(&self, Misdrawn { row, col, message }: Misdrawn) -> Error {
        let text = String::from_utf8_lossy(&self.rows[row]);
        let (before, after) = text.split_at(col.min(text.len()));
        let position = Position { line: self.first + row, column: col + 1 };
        Error::input(message).at(position, Some(Excerpt::new(before, after)))
    }
}
