//! A game in progress, for either family: its moves so far, who wins, and what the engine would play.

use crate::base::error::Result;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::grid::{Board, Cell};
use crate::model::game::Player;

/// The work of looking for the trickiest move in a lost position.
const TRICK_WORK: Steps = 2 * BRIEF;

/// What a family knows of one position. A method that fails leaves it as it was.
pub(crate) trait Position {
    /// The board on which the same game could go on.
    fn board(&self) -> Board;

    /// Where the piece stands, if the game has one.
    fn piece(&self) -> Option<Cell>;

    /// The legal moves of `mover`, in reading order.
    fn moves(&self, mover: Player) -> Vec<Cell>;

    /// The name that [`Self::moves`] has for a move to `cell`. If it is illegal, an input error says why.
    fn legal(&self, cell: Cell, mover: Player, meter: &mut Meter) -> Result<Cell>;

    /// Makes a legal move, and returns who wins then. That takes no search if it is `known`.
    fn play(
        &mut self,
        cell: Cell,
        mover: Player,
        known: Option<Player>,
        meter: &mut Meter,
    ) -> Result<Player>;

    /// Takes back the last move, which was to `cell`. `was_winning` says whether it won.
    fn undo(&mut self, cell: Cell, was_winning: bool);

    /// At most `most` of the moves by which `mover` wins, in a position that he wins.
    fn winning_moves(&mut self, mover: Player, most: usize, meter: &mut Meter)
    -> Result<Vec<Cell>>;

    /// The moves from here to the end of a game in which the winner never errs.
    fn line(&mut self, turn: Turn, meter: &mut Meter) -> Result<Vec<Cell>>;
}

/// Who is to move, and who wins with best play.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub mover: Player,
    pub winner: Player,
}

impl Turn {
    pub(crate) fn is_won(self) -> bool {
        self.mover == self.winner
    }

    /// Who wins after any move, if that does not depend on the move: a lost position stays lost.
    pub(crate) fn certain_winner(self) -> Option<Player> {
        (!self.is_won()).then_some(self.winner)
    }
}

pub(crate) struct Game<P: ?Sized> {
    /// The moves so far.
    history: Vec<Cell>,
    /// Who wins with best play before each of those, and now.
    winners: Vec<Player>,
    pub position: P,
}

impl<P> Game<P> {
    pub(crate) fn new(position: P, winner: Player) -> Self {
        Self { history: Vec::new(), winners: vec![winner], position }
    }
}

impl<P: Position + ?Sized> Game<P> {
    pub(crate) fn history(&self) -> &[Cell] {
        &self.history
    }

    /// The turn after so many `moves` of the history.
    pub(crate) fn turn_after(&self, moves: usize) -> Turn {
        Turn { mover: [Player::First, Player::Second][moves % 2], winner: self.winners[moves] }
    }

    pub(crate) fn turn(&self) -> Turn {
        self.turn_after(self.history.len())
    }

    pub(crate) fn moves(&self) -> Vec<Cell> {
        self.position.moves(self.turn().mover)
    }

    /// The indices of the moves that turned a won position into a lost one.
    pub(crate) fn blunders(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.history.len()).filter(|&index| self.winners[index] != self.winners[index + 1])
    }

    /// An illegal move is an input error, which says why.
    pub(crate) fn play(&mut self, cell: Cell, meter: &mut Meter) -> Result<()> {
        let cell = self.position.legal(cell, self.turn().mover, meter)?;
        self.play_legal(cell, meter)
    }

    fn play_legal(&mut self, cell: Cell, meter: &mut Meter) -> Result<()> {
        self.play_known(cell, self.turn().certain_winner(), meter)
    }

    fn play_known(&mut self, cell: Cell, winner: Option<Player>, meter: &mut Meter) -> Result<()> {
        self.winners.push(self.position.play(cell, self.turn().mover, winner, meter)?);
        self.history.push(cell);
        Ok(())
    }

    pub(crate) fn undo(&mut self) -> Option<Cell> {
        let (cell, winner) = (self.history.pop()?, self.winners.pop()?);
        self.position.undo(cell, winner == self.turn().mover);
        Some(cell)
    }

    /// In reading order.
    pub(crate) fn winning_moves(&mut self, meter: &mut Meter) -> Result<Vec<Cell>> {
        let mut moves = self.some_winning_moves(usize::MAX, meter)?;
        moves.sort_unstable();
        Ok(moves)
    }

    fn some_winning_moves(&mut self, most: usize, meter: &mut Meter) -> Result<Vec<Cell>> {
        let turn = self.turn();
        if turn.is_won() {
            self.position.winning_moves(turn.mover, most, meter)
        } else {
            Ok(Vec::new())
        }
    }

    /// A winning move if there is one. Otherwise the move that leaves the fewest winning replies, and among
    /// those the most losing ones, as far as a short search tells.
    pub(crate) fn best_move(&mut self, meter: &mut Meter) -> Result<Option<Cell>> {
        if self.turn().is_won() {
            return Ok(self.some_winning_moves(1, meter)?.pop());
        }
        let (moves, mut best) = (self.moves(), None);
        meter.attempt(TRICK_WORK, |meter| {
            for &cell in moves.iter().filter(|_| moves.len() > 1) {
                self.play_legal(cell, meter)?;
                let (right, all) = (self.winning_moves(meter), self.moves().len());
                self.undo();
                let right = right?.len();
                // A move after which no reply is wrong sets no trap, however few they are.
                let rank = (right == all, right, std::cmp::Reverse(all), cell);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
            Ok(())
        })?;
        Ok(best.map(|rank| rank.3).or(moves.first().copied()))
    }

    /// Makes the [best move](Self::best_move) if it is the turn of the opponent of `person`. Returns whether it has.
    pub(crate) fn reply_to(&mut self, person: Player, meter: &mut Meter) -> Result<bool> {
        let chosen = if self.turn().mover == person { None } else { self.best_move(meter)? };
        chosen.map_or(Ok(false), |cell| self.play_legal(cell, meter).map(|()| true))
    }

    /// A move that would have won in the place of the one at `index` in the history.
    pub(crate) fn better_than(&mut self, index: usize, meter: &mut Meter) -> Result<Option<Cell>> {
        let (later, winners) = (self.history[index..].to_vec(), self.winners[index + 1..].to_vec());
        later.iter().for_each(|_| _ = self.undo());
        let better = self.some_winning_moves(1, meter);
        // The game must be put back even if time has run out. Its winners are known, so that is quick.
        for (cell, winner) in later.into_iter().zip(winners) {
            self.play_known(cell, Some(winner), &mut Meter::default())
                .expect("it was played before");
        }
        Ok(better?.pop())
    }

    /// The moves from here to the end of a game in which the winner never errs.
    pub(crate) fn line(&mut self, meter: &mut Meter) -> Result<Vec<Cell>> {
        self.position.line(self.turn(), meter)
    }
}
