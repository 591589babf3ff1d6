//! Has a family begin a game.

use std::ops::{Deref, DerefMut};

use super::{Family, Game, Position, conquest, geography};
use crate::base::error::{Error, Result};
use crate::base::work::{Meter, Method};
use crate::grid::{Board, Cell};

/// A game of either family. It dereferences to a [`Game`], which has the methods that both share.
pub(crate) enum AnyGame {
    Geography(Box<Game<geography::GeographyPosition>>),
    Conquest(Box<Game<conquest::ConquestPosition>>),
}

impl Deref for AnyGame {
    type Target = Game<dyn Position>;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Geography(game) => &**game,
            Self::Conquest(game) => &**game,
        }
    }
}

impl DerefMut for AnyGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Geography(game) => &mut **game,
            Self::Conquest(game) => &mut **game,
        }
    }
}

impl AnyGame {
    /// Where the piece stands, if its moves are the four steps, which a direction can name.
    pub(crate) fn piece_with_four_steps(&self) -> Option<Cell> {
        let Self::Geography(game) = self else { return None };
        game.position.rules.has_four_steps().then(|| game.position.at())
    }
}

impl Family {
    /// Fails unless these are the rules of a game, which `feature` needs.
    pub(crate) fn require_game(&self, feature: &str) -> Result<()> {
        match self {
            Self::Tiling(_) => {
                Err(Error::input(format!("{feature} is for games; this is a tiling puzzle")))
            }
            _ => Ok(()),
        }
    }

    /// Whether its games begin on some cell.
    pub(crate) fn has_piece(&self) -> bool {
        matches!(self, Self::Geography(_))
    }

    /// Whether a game needs to be told its first cell, since no board marks one.
    pub(crate) fn needs_start(&self) -> bool {
        self.has_piece() && self.start().is_none()
    }

    /// What the statistics call the work of its games.
    pub(crate) fn game_method(&self) -> Method {
        if self.has_piece() { Method::Matching } else { Method::GameSearch }
    }

    /// The opening of a game on `board`. A geography begins at `start`, or else at the board's own.
    pub(crate) fn game(
        &self,
        board: &Board,
        start: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<AnyGame> {
        self.require_game("playing")?;
        meter.begin(self.game_method());
        match (self, start.or(geography::marked_start(board))) {
            (Self::Geography(rules), Some(start)) => {
                board.check_open(start)?;
                let matching = geography::Matching::of(rules, board, meter)?;
                Ok(AnyGame::Geography(
                    geography::GeographyPosition::begin(rules, board, matching, start, meter)?
                        .into(),
                ))
            }
            (Self::Conquest(rules), None) => Ok(AnyGame::Conquest(
                conquest::ConquestPosition::begin(rules, board, meter)?.into(),
            )),
            (_, Some(_)) => {
                Err(Error::input("a conquest has no cell to start from; its moves name the cells"))
            }
            (_, None) => Err(Error::input(
                "the game needs a cell to start from, and these rules have no `start`",
            )),
        }
    }
}
