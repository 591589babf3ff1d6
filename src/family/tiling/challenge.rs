//! Boards with exactly one tiling, made by showing some tiles of a random one as givens.
//!
//! Showing fewer tiles never loses a tiling. So one pass, which takes off each tile that is not needed just
//! then, leaves none that is spare.

use super::encode::{Matrix, Offered};
use super::instance::{Instance, Sameness};
use super::plan::Tuned;
use super::question::Tiler;
use super::rules::Tiling;
use super::solution::Tiles;
use super::solve::random_tiling;
use crate::base::error::{Error, Remedy, Result};
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::Pick;
use crate::grid::{Board, Given};

/// After the first challenge, up to this many more are made, in search of one that shows fewer tiles.
const RETRIES: usize = 24;
/// The work of all of those together.
const RETRY_WORK: Steps = 3 * BRIEF;
/// A challenge needs a tiling whose symbols no other tiling shows. This many random ones are tried first.
const DRAWS: usize = 40;
/// If none of them will do, up to this many are tried in the order in which they are listed.
const LISTED: usize = 5000;
/// The work of each of those two searches.
const SEARCH_WORK: Steps = 20 * BRIEF;

#[derive(Clone, Debug)]
pub(crate) struct Challenge {
    /// With the shown tiles as givens.
    pub board: Board,
    pub shown: Tiles,
    pub solution: Tiles,
}

struct Designer<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    matrix: Matrix<'a>,
    tuned: Tuned<'a>,
    random: Random,
}

impl Tiling {
    /// Givens that `board` has stay.
    pub(crate) fn challenge(
        &self,
        board: &Board,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Challenge> {
        let any = self.tile(board, Pick::Any, meter)?;
        let any = any.map_err(|_| {
            Error::input(format!("the board has no {}", self.noun())).with_remedy(Remedy::Explain)
        })?;
        let instance = &Instance::usable(self, board, meter)?;
        let matrix = Matrix::new(self, instance, Offered::EveryColor, meter)?;
        let mut designer =
            Designer { rules: self, board, matrix, tuned: self.tuned(), random: Random::new(seed) };
        let first = designer.first_solution(any, meter)?;
        let mut best = designer.minimal(first, meter)?;
        meter.attempt(RETRY_WORK, |meter| {
            for _ in 0..RETRIES {
                if best.shown.placements.len() <= 1 {
                    break;
                }
                let solution =
                    designer.drawn_solution(meter)?.unwrap_or_else(|| best.solution.clone());
                let other = designer.minimal(solution, meter)?;
                if other.shown.placements.len() < best.shown.placements.len() {
                    best = other;
                }
            }
            Ok(())
        })?;
        Ok(best)
    }
}

impl Designer<'_> {
    /// The board with the symbols of `tiles` as further givens.
    fn showing(&self, tiles: &Tiles) -> Board {
        let (rules, layout) = (self.rules, self.board.layout());
        let givens = tiles.iter().flat_map(|(tile, color)| {
            let cells = rules.cells(tile, layout).enumerate();
            cells.map(move |(index, cell)| Given {
                cell,
                symbol: rules.shows(rules.shape(tile), index, color),
            })
        });
        self.board.clone().with_givens(givens.chain(self.board.givens().iter().copied()).collect())
    }

    fn has_one_tiling_with(&mut self, shown: &Tiles, meter: &mut Meter) -> Result<bool> {
        meter.tick(16 * self.board.size().area())?;
        let board = self.showing(shown);
        Ok(self.tuned.count_to_two(&board, meter)? == 1)
    }

    /// A random tiling, if one is found soon and no other tiling shows its symbols.
    fn drawn_solution(&mut self, meter: &mut Meter) -> Result<Option<Tiles>> {
        let Some(tiles) = random_tiling(&self.matrix, &mut self.random, meter)? else {
            return Ok(None);
        };
        Ok(self.has_one_tiling_with(&tiles, meter)?.then_some(tiles))
    }

    /// A tiling whose symbols no other tiling shows. `any` is some tiling.
    fn first_solution(&mut self, any: Tiles, meter: &mut Meter) -> Result<Tiles> {
        let drawn = meter.attempt(SEARCH_WORK, |meter| {
            (0..DRAWS).find_map(|_| self.drawn_solution(meter).transpose()).transpose()
        })?;
        if let Some(tiles) = drawn.flatten() {
            return Ok(tiles);
        } else if self.has_one_tiling_with(&any, meter)? {
            return Ok(any);
        }
        let (mut found, mut tried, mut visit_meter) = (None, 0, meter.clone());
        let (rules, board) = (self.rules, self.board);
        let mut visit = |tiles: Tiles| {
            tried += 1;
            found = self.has_one_tiling_with(&tiles, &mut visit_meter)?.then_some(tiles);
            Ok(found.is_none() && tried < LISTED)
        };
        let listed = meter.attempt(SEARCH_WORK, |meter| {
            rules.tuned().list(board, Sameness::Equal, &mut visit, meter)
        })?;
        let which = match listed.is_some() && tried < LISTED {
            true => "each tiling of this board",
            false => "each tiling that was tried",
        };
        found.ok_or_else(|| Error::input(format!(
            "no board with exactly one tiling was found: {which} has the same symbols as another, so even all its tiles \
             would not give it away; `paint` or more names tell tiles apart"
        )))
    }

    /// Takes tiles off `solution` in a random order, as long as it stays the only tiling.
    fn minimal(&mut self, solution: Tiles, meter: &mut Meter) -> Result<Challenge> {
        let (mut order, mut shown) = (solution.placements.clone(), solution.clone());
        self.random.shuffle(&mut order);
        for taken in order {
            let rest = shown.iter().filter(|&(tile, _)| tile != taken).collect();
            if self.has_one_tiling_with(&rest, meter)? {
                shown = rest;
            }
        }
        Ok(Challenge { board: self.showing(&shown), shown, solution })
    }
}
