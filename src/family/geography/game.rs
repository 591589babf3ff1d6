//! One game of geography.
//!
//! A move wins exactly when some maximum matching of the unvisited cells misses the cell that it enters.
//! So one such matching is kept, and each move repairs it with at most one search.

use super::{Geography, Matching};
use crate::base::error::{Error, Result, joined};
use crate::base::work::Meter;
use crate::family::{Game, Player, Position, Turn};
use crate::grid::{Board, Cell, Given};

/// The cell that the input marks as the start, if the rules have a symbol for that.
pub(crate) fn marked_start(board: &Board) -> Option<Cell> {
    board.givens().first().map(|start| start.cell)
}

#[derive(Clone)]
pub(crate) struct GeographyPosition {
    pub rules: Geography,
    /// As it was before the game.
    pub board: Board,
    /// That board with the cells of `path` blocked.
    pub unvisited: Board,
    /// The start, and then the cell of each move.
    pub path: Vec<Cell>,
    /// Of the unvisited cells.
    matching: Matching,
    /// A winning move that the last move has shown: the partner that its cell had.
    reply: Option<Cell>,
}

impl GeographyPosition {
    /// `matching` is that of `board`, and `start` is open.
    pub(crate) fn begin(
        rules: &Geography,
        board: &Board,
        mut matching: Matching,
        start: Cell,
        meter: &mut Meter,
    ) -> Result<Game<Self>> {
        matching.matcher.forget_labels();
        let (rules, board, unvisited) = (rules.clone(), board.clone(), board.clone());
        let mut position =
            Self { rules, board, unvisited, path: Vec::new(), matching, reply: None };
        // Putting the piece on the start is like a move of the second player.
        let winner = position.play(start, Player::Second, None, meter)?;
        Ok(Game::new(position, winner))
    }

    /// Where the piece stands.
    pub(crate) fn at(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    /// The partner of an unvisited cell in a maximum matching of those.
    pub(crate) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.matching.mate(cell)
    }

    pub(super) fn matching(&self) -> &Matching {
        &self.matching
    }

    fn reach(&self) -> impl Iterator<Item = Cell> {
        self.at().around(&self.rules.moves).filter(|&to| self.unvisited.get(to))
    }
}

impl Position for GeographyPosition {
    fn board(&self) -> Board {
        let mut board = self.unvisited.clone();
        board.set(self.at(), true);
        board.with_givens(Vec::from_iter(
            self.rules.start.map(|symbol| Given { cell: self.at(), symbol }),
        ))
    }

    fn piece(&self) -> Option<Cell> {
        Some(self.at())
    }

    fn moves(&self, _: Player) -> Vec<Cell> {
        let mut moves = Vec::from_iter(self.reach());
        moves.sort_unstable();
        moves
    }

    fn legal(&self, cell: Cell, mover: Player, _: &mut Meter) -> Result<Cell> {
        let (moves, at) = (self.moves(mover), self.at());
        if moves.is_empty() {
            return Err(Error::input(format!("the game is over: no move is left from {at}")));
        }
        self.board.check_open(cell)?;
        let fault = match self.unvisited.get(cell) {
            true if moves.contains(&cell) => return Ok(cell),
            true => format!("is not one move from {at}"),
            false => "has been visited".into(),
        };
        Err(Error::input(format!(
            "{cell} {fault}; the piece can go to {}",
            joined(moves.iter(), "or")
        )))
    }

    fn play(
        &mut self,
        cell: Cell,
        mover: Player,
        known: Option<Player>,
        meter: &mut Meter,
    ) -> Result<Player> {
        meter.tick(self.rules.moves.len())?;
        // Every maximum matching covers the cell of a losing move.
        self.reply = self.matching.remove(cell, known == Some(mover.enemy()), meter)?;
        self.unvisited.set(cell, false);
        self.path.push(cell);
        Ok(if self.reply.is_some() { mover.enemy() } else { mover })
    }

    fn undo(&mut self, cell: Cell, was_winning: bool) {
        self.matching.restore(cell, !was_winning);
        self.unvisited.set(cell, true);
        self.path.pop();
        self.reply = None;
    }

    /// If it stops at `most`, the matching leaves out the last of them.
    fn winning_moves(
        &mut self,
        mover: Player,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Cell>> {
        let known = self.reply.filter(|&reply| self.mate(reply).is_none());
        let mut found = Vec::from_iter(known);
        for cell in self.moves(mover).into_iter().filter(|&cell| Some(cell) != known) {
            if found.len() == most {
                break;
            }
            let was_covered = self.matching.remove(cell, false, meter)?.is_some();
            self.matching.restore(cell, was_covered);
            found.extend((!was_covered).then_some(cell));
        }
        Ok(found)
    }

    /// The winner always has the reply that the last move has shown, so only the first move can take a search.
    fn line(&mut self, mut turn: Turn, meter: &mut Meter) -> Result<Vec<Cell>> {
        meter.tick(self.board.size().area())?;
        let mut trail = self.clone();
        loop {
            let next = match turn.is_won() {
                true => trail.winning_moves(turn.mover, 1, meter)?.pop(),
                // All moves lose. Staying near the start keeps the game easy to follow.
                false => trail.reach().min_by_key(|&to| (to.distance(self.at()), to)),
            };
            let Some(next) = next else { return Ok(trail.path.split_off(self.path.len())) };
            let winner = trail.play(next, turn.mover, turn.certain_winner(), meter)?;
            turn = Turn { winner, mover: turn.mover.enemy() };
        }
    }
}
