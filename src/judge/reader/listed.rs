//! Reads a board that is a list of its blocked cells.

use std::io::Read;

use super::Reader;
use crate::base::error::{Error, Result, counted};
use crate::base::limits;
use crate::base::text::Next;
use crate::grid::{Board, Cell, Size};
use crate::judge::{CellForm, PairOrder};

impl<R: Read> Reader<R> {
    /// Reads the number of blocked cells, and then their pairs. A cell may come twice.
    pub(super) fn listed(&mut self, size: Size, order: PairOrder) -> Result<Board> {
        self.text.skip_blanks(true)?;
        let count = self.number("the number of blocked cells")?;
        limits::check(count.value, limits::CELLS, "the list", "cells")
            .map_err(|error| self.text.blame(error))?;
        self.text.advance(count.digits);
        let (mut board, mut stray) = (Board::filled(size, true), None);
        for read in 0..count.value {
            match self.pair(size, order, [read, count.value], &mut stray) {
                Ok(cell) => cell.into_iter().for_each(|cell| board.set(cell, false)),
                Err(error) => return Err(stray.unwrap_or(error)),
            }
        }
        self.row = None;
        stray.map_or(Ok(board), Err)
    }

    /// Reads one more cell after `read` of `count`. If it is the first that is off the board, `stray`
    /// gets its error, and reading goes on so that the next case can be found.
    fn pair(
        &mut self,
        size: Size,
        order: PairOrder,
        [read, count]: [usize; 2],
        stray: &mut Option<Error>,
    ) -> Result<Option<Cell>> {
        let sides = order.arrange([
            ("the row of a blocked cell", "row", size.rows),
            ("the column of a blocked cell", "column", size.cols),
        ]);
        let mut pair = [0; 2];
        for (index, (what, side, length)) in sides.into_iter().enumerate() {
            if self.text.skip_blanks(true)? == Next::End {
                let announced = counted(count, "blocked cell");
                return self
                    .text
                    .fail(format!("the case announces {announced} but ends after {read}"));
            }
            let number = self.number(what)?;
            if stray.is_none() && !(1..=length).contains(&number.value) {
                let hint = match number.value {
                    0 => "; cells are counted from 1",
                    value if value <= sides[1 - index].2 => {
                        "; does `input.listed` have the right order?"
                    }
                    _ => "",
                };
                let (word, all) = (self.text.word()?, counted(length, side));
                let message = format!("there is no {side} {word}: the board has {all}{hint}");
                *stray = Some(self.text.blame(Error::input(message)));
            }
            pair[index] = number.value;
            self.text.advance(number.digits);
        }
        let [row, col] = order.arrange(pair);
        Ok(stray.is_none().then(|| Cell::new(row - 1, col - 1)))
    }

    /// Some judges give the closing zeros a list of 0 cells.
    pub(super) fn skip_empty_list(&mut self) -> Result<()> {
        if matches!(self.format.cells, CellForm::Listed(_))
            && self.text.skip_blanks(true)? == Next::Char('0')
            && self.text.word_length(1)? == 1
        {
            self.text.advance(1);
        }
        Ok(())
    }
}
