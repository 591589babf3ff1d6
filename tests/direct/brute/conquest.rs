//! The whole game tree of conquest, played on the cells of a board of `X` and `O`.

use std::collections::HashMap;

use super::{Cells, Rect, Step, each, holding};

pub struct Game {
    pub all: Cells,
    reach: Vec<Cells>,
    known: HashMap<Cells, bool>,
}

impl Game {
    pub fn new(board: &[String], links: &[Step]) -> Self {
        let rect = Rect::of(board);
        Self { all: rect.all(), reach: rect.reach(links), known: HashMap::new() }
    }

    /// The cells of `within` that are connected to `cell`.
    pub fn territory(&self, cell: usize, within: Cells) -> Cells {
        let mut found: Cells = 1 << cell;
        loop {
            let grown = each(found).fold(found, |set, cell| set | self.reach[cell] & within);
            if grown == std::mem::replace(&mut found, grown) {
                return found;
            }
        }
    }

    pub fn mover_wins(&mut self, mine: Cells) -> bool {
        if mine == 0 || mine == self.all {
            return mine != 0;
        }
        if let Some(&wins) = self.known.get(&mine) {
            return wins;
        }
        let theirs = self.all & !mine;
        let wins =
            each(theirs).any(|cell| !self.mover_wins(theirs & !self.territory(cell, theirs)));
        self.known.insert(mine, wins);
        wins
    }
}

/// The winner, or `None` if the links do not connect the board.
pub fn solve(board: &[String], links: &[Step]) -> Option<char> {
    let mut game = Game::new(board, links);
    (game.territory(0, game.all) == game.all)
        .then(|| if game.mover_wins(holding(board, 'X')) { 'X' } else { 'O' })
}
