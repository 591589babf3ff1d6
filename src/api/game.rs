//! Playing a geography or a conquest.

use std::fmt;

use super::{Options, cell_at, written};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{AnyGame, Player};
use crate::grid::{Board, Cell};
use crate::render::{self, ExplainFormat, ExplainRequest, without_color};
use crate::rules::Rules;

/// A game in progress, which always knows who wins. It is displayed as a drawing of its position.
///
/// A move is a row and a column, counted from 0. In a geography it is the cell entered. In a conquest it is
/// any cell of the territory taken, and results name a territory by its first cell.
///
/// Each call has the whole time limit of the game's options. One that fails leaves the position as it was.
///
/// ```
/// use gridsolve::{Options, Player, Rules};
///
/// let rules = Rules::builtin("triviador")?;
/// let mut game = rules.game(&rules.board(&["XOXO"])?, None, &Options::default())?;
/// assert_eq!((game.winner(), game.moves()), (Player::First, vec![(0, 1), (0, 3)]));
/// assert_eq!(game.winning_moves()?, [(0, 3)]);
/// game.play((0, 1))?;
/// assert_eq!((game.winner(), game.blunders()), (Player::Second, vec![0]));
/// assert_eq!(game.undo(), Some((0, 1)));
/// # Ok::<(), gridsolve::Error>(())
/// ```
pub struct Game {
    rules: Rules,
    board: Board,
    start: Option<Cell>,
    options: Options,
    game: AnyGame,
}

fn pair(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.col())
}

impl Rules {
    /// Begins a game on `board`. A geography begins at `start`, or without one at the board's own. A conquest
    /// takes none.
    pub fn game(
        &self,
        board: &Board,
        start: Option<(usize, usize)>,
        options: &Options,
    ) -> Result<Game, Error> {
        let start = start.map(cell_at);
        let game = self.call(board, options, |meter| self.family.game(board, start, meter))?;
        Ok(Game {
            rules: self.clone(),
            board: board.clone(),
            start,
            options: options.clone(),
            game,
        })
    }
}

impl Game {
    fn call<T>(&mut self, work: impl FnOnce(&mut AnyGame, &mut Meter) -> Result<T>) -> Result<T> {
        let meter = &mut self.options.meter()?;
        meter.begin(self.rules.family.game_method());
        let outcome = work(&mut self.game, meter);
        self.options.add_stats(|| meter.stats());
        outcome
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.game.turn().mover
    }

    /// Who wins from here with best play, or has won.
    pub fn winner(&self) -> Player {
        self.game.turn().winner
    }

    /// The legal moves, in reading order. There are none once the game is over.
    pub fn moves(&self) -> Vec<(usize, usize)> {
        self.game.moves().into_iter().map(pair).collect()
    }

    /// The moves that have been made.
    pub fn history(&self) -> Vec<(usize, usize)> {
        self.game.history().iter().copied().map(pair).collect()
    }

    /// The indices, in the [history](Self::history), of the moves that turned a won position into a lost one.
    pub fn blunders(&self) -> Vec<usize> {
        self.game.blunders().collect()
    }

    /// The board as it stands. In a geography, the cells that the piece has left are blocked.
    pub fn board(&self) -> Board {
        self.game.position.board().shown_in(self.rules.input.alphabet.symbols)
    }

    /// Where the piece of a geography stands.
    pub fn piece(&self) -> Option<(usize, usize)> {
        self.game.position.piece().map(pair)
    }

    /// Makes a move. An illegal one is an error of the kind [`Input`](crate::ErrorKind::Input) that says why.
    pub fn play(&mut self, cell: (usize, usize)) -> Result<(), Error> {
        self.call(|game, meter| game.play(cell_at(cell), meter))
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<(usize, usize)> {
        self.game.undo().map(pair)
    }

    /// All moves after which the player to move still wins, in reading order.
    pub fn winning_moves(&mut self) -> Result<Vec<(usize, usize)>, Error> {
        Ok(self.call(|game, meter| game.winning_moves(meter))?.into_iter().map(pair).collect())
    }

    /// The engine's choice, unless the game is over: a winning move, or else one that leaves few winning replies.
    pub fn best_move(&mut self) -> Result<Option<(usize, usize)>, Error> {
        Ok(self.call(|game, meter| game.best_move(meter))?.map(pair))
    }

    /// Shows who wins the position, how, and the blunders so far, as `gridsolve explain --moves` does.
    pub fn explain(&mut self, format: ExplainFormat) -> Result<String, Error> {
        let Self { rules, board, start, options, game } = self;
        let request = ExplainRequest { rules, case: 1, at: *start, pick: options.pick(), format };
        let text = written(|text| request.write(board, Some(game), text, &mut options.meter()?));
        Ok(without_color(&text?))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(without_color(&render::text(&self.game.picture())).trim_matches('\n'))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("history", &self.history())
            .field("winner", &self.winner())
            .finish_non_exhaustive()
    }
}
