//! Why each cell is won or lost: the matching, and a game that follows it.

use super::{Geography, Solver, Winners};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Player;
use crate::grid::{Board, Cell};

pub(crate) struct Explanation<'a> {
    pub rules: &'a Geography,
    pub board: &'a Board,
    solver: Solver<'a>,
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
        let mut solver = Solver::tuned(rules);
        let winners = solver.solve(board, meter)?;
        let mut explanation = Self { rules, board, solver, winners, game: Vec::new() };
        if let Some(start) = at.or(board.givens().first().map(|start| start.cell)) {
            let mut unvisited = board.clone();
            unvisited.set(start, false);
            if !explanation.first_wins(start) {
                // Some maximum matching misses the start, so one of the other cells is maximum too.
                explanation.solver.solve(&unvisited, meter)?;
            }
            explanation.game = explanation.play(start, unvisited, meter)?;
        }
        Ok(explanation)
    }

    pub(crate) fn first_wins(&self, cell: Cell) -> bool {
        self.board.get(cell) && self.winners.starting_at(cell) == Player::First
    }

    /// The partner of an open cell in a maximum matching. If the first player wins from the cell,
    /// moving there is how. If the second player wins the game, this matching leaves its start out.
    pub(crate) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.solver.mate(cell)
    }

    /// That matching, as pairs of cells in reading order.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = [Cell; 2]> {
        let pairs = self.board.set_cells().filter_map(|cell| Some([cell, self.mate(cell)?]));
        pairs.filter(|[one, other]| one < other)
    }

    /// The cells visited in a game from `start`, in which the winner never errs.
    ///
    /// The winner always moves along the matching. The loser cannot reach a free cell, because the
    /// path so far would then augment the matching, or shift it off `start`.
    fn play(&self, start: Cell, mut unvisited: Board, meter: &mut Meter) -> Result<Vec<Cell>> {
        let mut winner_moves = self.first_wins(start);
        let (mut line, mut at) = (vec![start], start);
        loop {
            meter.tick(self.rules.moves.len())?;
            // All moves lose for the loser; staying near the start keeps the game easy to follow.
            let moves = at.around(&self.rules.moves);
            let next = match winner_moves {
                true => self.mate(at),
                false => {
                    moves.filter(|&to| unvisited.get(to)).min_by_key(|&to| (to.distance(start), to))
                }
            };
            let Some(next) = next else { return Ok(line) };
            unvisited.set(next, false);
            line.push(next);
            (at, winner_moves) = (next, !winner_moves);
        }
    }
}
