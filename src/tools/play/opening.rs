//! Chooses a board and a start on which a game is worth playing.

use crate::base::error::{Error, Result};
use crate::base::work::{BRIEF, Meter};
use crate::family::AnyGame;
use crate::grid::{Board, Cell, Dimensions};
use crate::judge::Sizing;
use crate::rules::Rules;
use crate::tools::generate::Generator;

/// The side of a board that is made up, and the length of one that is a row.
const SIDE: usize = 6;
const ROW: usize = 15;
/// The openings that are compared, and for how many moves.
const CANDIDATES: usize = 60;
const MOVES: usize = 24;

/// What the user has asked for. The rest is chosen.
pub(crate) struct Opening {
    pub board: Option<Board>,
    pub size: Option<Dimensions>,
    pub start: Option<Cell>,
    pub seed: u64,
}

impl Opening {
    /// Among some openings at random, the one in which the winner has the most chances to go wrong.
    pub(crate) fn game(&self, rules: &Rules, meter: &mut Meter) -> Result<AnyGame> {
        let generator = &mut Generator::new(rules, self.seed);
        let (mut best, mut most) = (self.draw(generator, meter)?, (false, 0));
        let lacks_start = |board: &Board| {
            rules.family.has_piece() && self.start.is_none() && board.givens().is_empty()
        };
        if self.board.as_ref().is_none_or(lacks_start) {
            meter.attempt(BRIEF, |meter| {
                for _ in 0..CANDIDATES {
                    let (board, start) = self.draw(generator, meter)?;
                    let worth = meter.attempt(BRIEF / 8, |meter| {
                        worth(&mut rules.family.game(&board, start, meter)?, meter)
                    })?;
                    // A field without obstacles looks dull, however it plays.
                    let is_varied = board.count() < board.size().area();
                    if let Some(worth) =
                        worth.map(|worth| (is_varied, worth)).filter(|&worth| worth > most)
                    {
                        (best, most) = ((board, start), worth);
                    }
                }
                Ok(())
            })?;
        }
        rules.family.game(&best.0, best.1, meter)
    }

    /// A board, and its start if it needs one.
    fn draw(
        &self,
        generator: &mut Generator<'_>,
        meter: &mut Meter,
    ) -> Result<(Board, Option<Cell>)> {
        let rules = generator.rules;
        let mut board = match &self.board {
            Some(board) => board.clone(),
            None => {
                let side = if rules.input.sizing == Sizing::Length { ROW } else { SIDE };
                let size = self.size.map_or_else(|| generator.size(side, side, meter), Ok)?;
                // The first kind is plain noise. The others have patterns that soon repeat.
                generator.draw(rules.family.kinds()[0], size, meter)?.board()
            }
        };
        if !rules.family.has_piece() || self.start.is_none() && !board.givens().is_empty() {
            return Ok((board, self.start));
        }
        let at_random = || board.set_cells().nth(generator.random.below(board.count()));
        let start = match (self.start.or_else(at_random), &self.board) {
            (None, Some(_)) => {
                return Err(Error::input("the board has no open cell to start from"));
            }
            (start, _) => start.unwrap_or_default(),
        };
        if self.board.is_none() && board.has(start) {
            board.set(start, true);
        }
        Ok((board, Some(start)))
    }
}

/// Has the engine play both sides. Each move at which the winner could have erred counts, and the earlier the more.
fn worth(game: &mut AnyGame, meter: &mut Meter) -> Result<usize> {
    let mut worth = 0;
    while game.history().len() < MOVES
        && let Some(cell) = game.best_move(meter)?
    {
        let is_trap = game.turn().is_won() && game.winning_moves(meter)?.len() < game.moves().len();
        worth += 1 + usize::from(is_trap) * (MOVES - game.history().len());
        game.play(cell, meter)?;
    }
    Ok(worth)
}
