//! Who wins from each open cell.

use super::Geography;
use crate::family::Player;
use crate::grid::{Board, Canvas, Cell};

#[derive(Clone, Debug)]
pub(crate) struct Winners {
    /// Set where the second player wins.
    pub(super) second: Board,
}

impl Winners {
    pub(crate) fn starting_at(&self, cell: Cell) -> Player {
        if self.second.get(cell) { Player::Second } else { Player::First }
    }

    /// What the grid shows in an open cell.
    pub(crate) fn symbol(&self, rules: &Geography, cell: Cell) -> u8 {
        [rules.first_wins, rules.second_wins][self.starting_at(cell) as usize]
    }

    pub(crate) fn write_grid(&self, rules: &Geography, board: &Board, text: &mut Vec<u8>) {
        Canvas::append(text, board, rules.blocked, |canvas| {
            canvas.replace(board, [rules.blocked, rules.first_wins]);
            canvas.replace(&self.second, [rules.first_wins, rules.second_wins]);
        });
    }
}
