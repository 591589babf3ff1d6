//! Why each cell is won or lost: the matching, and a game that follows it.

use super::{Geography, GeographyPosition, Matching, Winners, marked_start};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Player;
use crate::grid::{Board, Cell};

pub(crate) struct Explanation<'a> {
    pub rules: &'a Geography,
    pub board: &'a Board,
    matching: Matching,
    pub winners: Winners,
    /// From the cell that was asked about, or else the board's start. Empty if there is neither.
    pub game: Vec<Cell>,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(
        rules: &'a Geography,
        board: &'a Board,
        at: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut matching = Matching::of(rules, board, meter)?;
        let (winners, mut line) = (matching.winners(board), Vec::new());
        if let Some(start) = at.or(marked_start(board)) {
            let mut game = GeographyPosition::begin(rules, board, matching.clone(), start, meter)?;
            if game.turn().winner == Player::Second {
                // The matching of the other cells is then as large, and leaves the start out.
                matching.clone_from(game.position.matching());
            }
            line = [vec![start], game.line(meter)?].concat();
        }
        Ok(Self { rules, board, matching, winners, game: line })
    }

    pub(crate) fn first_wins(&self, cell: Cell) -> bool {
        self.board.get(cell) && self.winners.starting_at(cell) == Player::First
    }

    /// The partner of an open cell in a maximum matching. If the first player wins from the cell,
    /// moving there is how. If the second player wins the game, this matching leaves its start out.
    pub(crate) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.matching.mate(cell)
    }

    /// That matching, as pairs of cells in reading order.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = [Cell; 2]> {
        let pairs = self.board.set_cells().filter_map(|cell| Some([cell, self.mate(cell)?]));
        pairs.filter(|[one, other]| one < other)
    }
}
