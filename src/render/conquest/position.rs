//! A conquest's position, and why it is won or lost.

use super::{CYCLES, just_taken};
use crate::base::error::counted;
use crate::family::Player;
use crate::family::conquest::{ConquestPosition, owner};
use crate::grid::Cell;
use crate::render::picture::{Medium, Panel, Square, Viewport};

impl ConquestPosition {
    /// The first cells of the `winning` moves, which are sorted, have a sign of their own.
    pub(in crate::render) fn panel(&self, medium: Medium, winning: &[Cell]) -> Panel {
        let taken = self.taken.last().map_or(&[][..], Vec::as_slice);
        let center = taken.first().or(winning.first()).copied().unwrap_or_default();
        let room = medium.room(&self.board, true);
        Panel::new("", &self.board, Viewport::centered(self.board.size(), center, room), |cell| {
            let owner = owner(&self.board, cell);
            let square = match winning.binary_search(&cell) {
                Ok(_) => Square::winning_move(),
                _ if taken.binary_search(&cell).is_ok() => just_taken(self.rules.square(owner)),
                _ => self.rules.square(owner),
            };
            square.within(owner as usize)
        })
    }

    pub(in crate::render) fn reason(&self, mover: Player) -> String {
        let (counts, all) = (self.rules.counts_in_words(self.counts(), mover), self.counts());
        let [own, other] = [mover, mover.enemy()].map(|player| all[player as usize]);
        match self.is_tree() {
            true if own >= other => format!(
                "{counts}. They form a tree, where the player to move wins by leaving the other with fewer. Taking a \
                 territory joins all its neighbors into one, so it may have at most {}.",
                counted(own - other + 1, "neighbor")
            ),
            true => format!(
                "{counts}. They form a tree, where the player to move loses with fewer than the other."
            ),
            false => format!("{counts}, {CYCLES}. A search does."),
        }
    }
}
