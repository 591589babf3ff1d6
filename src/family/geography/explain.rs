//! Why each cell is won or lost: the matching, and a game that follows it.

use super::{Geography, Solver};
use crate::answer::Answer;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::grid::{Board, Cell};

pub(crate) struct Explanation<'a> {
    rules: &'a Geography,
    board: &'a Board,
    solver: Solver<'a>,
    pub answer: Answer,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(rules: &'a Geography, board: &'a Board, meter: &mut Meter) -> Result<Self> {
        let (mut solver, mut answer) = (Solver::tuned(rules), Answer::impossible());
        solver.solve(board, &mut answer, meter)?;
        Ok(Self { rules, board, solver, answer })
    }

    pub(crate) fn first_wins(&self, cell: Cell) -> bool {
        self.answer.get(cell) == self.rules.first_wins
    }

    /// The partner of an open cell in a maximum matching. If the first player wins from the cell,
    /// moving there is how.
    pub(crate) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.solver.mate(cell)
    }

    /// The cells visited in a game from `start`, in which the winner never errs.
    ///
    /// The winner always moves along a maximum matching: the first player along ours, the second
    /// along one that leaves `start` free. The loser cannot reach a free cell, because the path so
    /// far would then augment the matching, or shift it off `start`.
    pub(crate) fn game(&self, start: Cell, meter: &mut Meter) -> Result<Vec<Cell>> {
        let mut unvisited = self.board.clone();
        unvisited.set(start, false);
        let mut without_start = Solver::tuned(self.rules);
        let mut winner_moves = self.first_wins(start);
        let matching = if winner_moves {
            &self.solver
        } else {
            without_start.solve(&unvisited, &mut Answer::impossible(), meter)?;
            &without_start
        };
        let (mut line, mut at) = (vec![start], start);
        loop {
            meter.tick(self.rules.moves.len())?;
            // All moves lose for the loser; staying near the start keeps the game easy to follow.
            let moves = at.around(&self.rules.moves);
            let next = match winner_moves {
                true => matching.mate(at),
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
