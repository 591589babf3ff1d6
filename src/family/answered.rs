//! What can be read off a solution, and how someone else's answer compares with it.

use num_bigint::BigUint;

use super::tiling::{self, Tiles};
use super::{Family, Finding, Pick, Player, Solution, Statement, conquest, geography};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Grid};

/// A solution with the rules and the board that give it meaning.
#[derive(Clone, Copy)]
pub(crate) struct Answered<'a> {
    pub family: &'a Family,
    pub board: &'a Board,
    pub solution: &'a Solution,
}

impl<'a> Answered<'a> {
    pub(crate) fn is_impossible(self) -> bool {
        matches!(self.solution, Solution::Impossible)
    }

    pub(crate) fn is_ambiguous(self) -> bool {
        matches!(self.solution, Solution::Ambiguous)
    }

    pub(crate) fn tiles(self) -> Option<(&'a tiling::Tiling, &'a Tiles)> {
        match (self.family, self.solution) {
            (Family::Tiling(rules), Solution::Tiled { tiles, .. }) => {
                Some((rules, tiles.as_ref()?))
            }
            _ => None,
        }
    }

    /// Appends the grid to `text`, each row with its newline. Returns false if there is none.
    #[inline]
    pub(crate) fn write_grid(self, text: &mut Vec<u8>) -> bool {
        match (self.family, self.solution, self.tiles()) {
            (Family::Geography(rules), Solution::Winners(winners), _) => {
                winners.write_grid(rules, self.board, text);
            }
            (.., Some((rules, tiles))) => tiles.write_grid(rules, self.board, text),
            _ => return false,
        }
        true
    }

    pub(crate) fn grid(self) -> Option<Grid> {
        let mut has_grid = false;
        let grid = Grid::written(self.board.size(), |text| has_grid = self.write_grid(text));
        has_grid.then_some(grid)
    }

    /// Who wins a conquest, or a geography from its start.
    pub(crate) fn winner(self) -> Option<Player> {
        match self.solution {
            Solution::Winner(player) => Some(*player),
            Solution::Winners(winners) => {
                Some(winners.starting_at(super::geography::marked_start(self.board)?))
            }
            _ => None,
        }
    }

    pub(crate) fn winner_symbol(self) -> Option<char> {
        Some(self.family.winner_symbols()?[self.winner()? as usize].into())
    }

    /// The number of tilings, if they were counted or there are none.
    pub(crate) fn count(self) -> Option<BigUint> {
        match self.solution {
            Solution::Tiled { count, .. } => count.clone(),
            _ => self.is_impossible().then(BigUint::default),
        }
    }

    /// How many tiles lie, and how many open cells they leave uncovered.
    pub(crate) fn tiles_and_uncovered(self) -> [usize; 2] {
        self.tiles().map_or([0, self.board.required()], |(rules, tiles)| {
            [tiles.placements.len(), tiles.uncovered(rules, self.board)]
        })
    }

    /// Compares `given` with `right`, which states this answer. With [`Pick::Any`], another tiling
    /// is no mistake.
    pub(crate) fn judge(
        self,
        right: &Statement,
        given: &Statement,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Option<Finding>> {
        match self.family {
            Family::Geography(_) => Ok(geography::judge(right, given)),
            Family::Tiling(rules) => rules.judge(self.board, right, given, pick, meter),
            Family::Conquest(_) => Ok(conquest::judge(right, given)),
        }
    }
}

impl Family {
    /// If a board can have many legal answers: one with nothing on the board, to show their form.
    pub(crate) fn empty_answer(&self) -> Option<Solution> {
        matches!(self, Self::Tiling(_))
            .then(|| Solution::Tiled { tiles: Some(Tiles::default()), count: None })
    }

    /// The solution that `grid` shows, if that is seen to be right under [`Pick::Any`] without solving.
    pub(crate) fn accept_any(
        &self,
        board: &Board,
        grid: &Grid,
        meter: &mut Meter,
    ) -> Result<Option<Solution>> {
        let Self::Tiling(rules) = self else { return Ok(None) };
        let tiles = rules.accept_any(board, grid, meter)?;
        Ok(tiles.map(|tiles| Solution::Tiled { tiles: Some(tiles), count: None }))
    }
}
