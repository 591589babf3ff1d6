//! Reads a board that is a picture, in which spaces count.

use std::io::Read;

use super::Reader;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::text::Next;
use crate::grid::Board;
use crate::judge::picture::Lines;

const TAB: &str = "a tab, whose width is unknown; in a picture, use spaces";

impl<R: Read> Reader<R> {
    /// Reads the lines from the cursor up to an empty one. The first has a symbol.
    pub(super) fn picture(&mut self) -> Result<Board> {
        let mut lines = Lines::starting_at(self.text.line());
        self.row = Some(0);
        while let Some(row) = self.picture_row(&mut lines)? {
            lines.rows.push(row);
            if let (Next::LineEnd, length) = self.text.look(0)? {
                self.text.advance_lines(length, 1);
            }
        }
        self.row = None;
        let board = lines.board(&self.format)?;
        self.rows().check_size(board.size()).map(|()| board)
    }

    /// Reads up to the end of the line. Gives its symbols and the spaces before them, if it has any.
    fn picture_row(&mut self, lines: &mut Lines) -> Result<Option<Vec<u8>>> {
        let mut row = Vec::new();
        loop {
            // The blanks that lie ahead count only if a symbol follows them.
            let (mut ahead, mut spaces, mut tab) = (0, 0, None);
            let found = loop {
                match self.text.look(ahead)? {
                    (Next::Blank, _) if ahead > limits::BLANK_RUN => {
                        return Err(self.text.blame_endless_blanks());
                    }
                    (Next::Blank, length) => {
                        tab = tab.or((self.text.buffered()[ahead] == b'\t').then_some(ahead));
                        spaces += usize::from(self.text.has_width(ahead, length));
                        ahead += length;
                    }
                    (Next::Char(found), _) => break found,
                    (Next::LineEnd | Next::End, _) => {
                        self.text.advance(ahead);
                        return Ok(Some(row).filter(|row| !row.is_empty()));
                    }
                }
            };
            self.text.advance(tab.unwrap_or(ahead));
            if tab.is_some() {
                return self.text.fail(TAB);
            }
            let Some(symbol) = self.format.alphabet.read(found) else {
                return self.rows().stray(found, row.is_empty() || spaces > 0);
            };
            lines.make_room(row.len() + spaces + 1).map_err(|error| self.text.blame(error))?;
            row.extend(std::iter::repeat_n(b' ', spaces).chain([symbol]));
            self.text.advance(1);
        }
    }
}
