//! Starts a match against the engine, and passes lines on to it.

use super::cases::WantedSize;
use crate::api::{Options, cell_at};
use crate::base::error::{Error, Result};
use crate::family::Player;
use crate::grid::Board;
use crate::rules::Rules;
use crate::tools::play::{Match, Opening};

/// What `gridsolve play` has been told about its game.
pub(crate) struct PlayRequest {
    pub board: Option<Board>,
    pub size: Option<WantedSize>,
    pub seed: Option<u64>,
    pub start: Option<(usize, usize)>,
    pub side: Option<Player>,
}

fn too_hard(error: Error) -> Error {
    match error.is_limit() {
        true => error.with_advice("this game is too hard to solve, and the engine does not guess"),
        false => error,
    }
}

impl Rules {
    pub(crate) fn require_game(&self, feature: &str) -> Result<()> {
        self.family.require_game(feature)
    }

    /// A size without a seed stands for the open board, if the game can be played on that.
    pub(crate) fn begin_match(&self, request: PlayRequest, options: &Options) -> Result<Match> {
        let size = request.size.map(|size| size.under(self)).transpose()?;
        let open = size.filter(|_| request.seed.is_none() && self.family.has_piece());
        let board = request.board.or_else(|| open.map(|size| size.board(true)));
        let opening = Opening {
            board,
            size,
            start: request.start.map(cell_at),
            seed: request.seed.unwrap_or(1),
        };
        let meter = &mut options.meter()?;
        let mut begun = Match::new(opening.game(self, meter).map_err(too_hard)?, request.side);
        begun.open(self.title().unwrap_or_default(), meter).map_err(too_hard)?;
        Ok(begun)
    }
}

impl Match {
    /// Answers one line, or the end of the input, with the whole time limit.
    pub(crate) fn read(&mut self, line: Option<&str>, options: &Options) -> Result<()> {
        let meter = &mut options.meter()?;
        match line {
            Some(line) => self.answer(line, meter),
            None => self.end(meter),
        }
        .map_err(too_hard)
    }
}
