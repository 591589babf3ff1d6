//! The whole game tree of geography, on boards of `.` and `X`.

use std::collections::HashMap;

use super::{Cells, Rect, Step, each, holding};

pub struct Game {
    pub reach: Vec<Cells>,
    known: HashMap<(usize, Cells), bool>,
}

impl Game {
    pub fn new(board: &[String], moves: &[Step]) -> Self {
        Self { reach: Rect::of(board).reach(moves), known: HashMap::new() }
    }

    /// Whether the mover wins with the piece at `at`, when the other cells of `open` are unvisited.
    pub fn mover_wins(&mut self, at: usize, open: Cells) -> bool {
        let open = open & !(1 << at);
        if let Some(&wins) = self.known.get(&(at, open)) {
            return wins;
        }
        let wins = each(self.reach[at] & open).any(|to| !self.mover_wins(to, open));
        self.known.insert((at, open), wins);
        wins
    }
}

pub fn solve(board: &[String], moves: &[Step]) -> Vec<String> {
    let (mut game, open) = (Game::new(board, moves), holding(board, '.'));
    Rect::of(board).draw(|cell| match open >> cell & 1 {
        0 => 'X',
        _ if game.mover_wins(cell, open) => 'A',
        _ => 'B',
    })
}
