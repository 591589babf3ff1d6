//! Boards with exactly one tiling, made by showing some tiles of a random one as givens.
//!
//! Showing fewer tiles never loses a tiling. So one pass, which takes off each tile that is not needed just
//! then, leaves none that is spare.

mod map;

use std::borrow::Cow;

use super::encode::{Matrix, Offered};
use super::instance::{Instance, Sameness};
use super::partly_tiled::PartlyTiled;
use super::plan::Tuned;
use super::question::Tiler;
use super::rules::Tiling;
use super::solution::Tiles;
use super::solve::random_tiling;
use crate::base::error::{Error, Remedy, Result, counted};
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::Pick;
use crate::grid::Board;
use crate::model::cover::deduce::Level;

/// After the first challenge, up to this many more are made, in search of one that shows fewer tiles.
const RETRIES: usize = 24;
/// The work of all of those together.
const RETRY_WORK: Steps = 3 * BRIEF;
/// A challenge needs a tiling whose symbols no other tiling shows. This many random ones are tried first.
const DRAWS: usize = 40;
/// The same for rules with a pattern, where few will do.
const PATTERN_DRAWS: usize = 1000;
/// If none of them will do, up to this many are tried in the order in which they are listed.
const LISTED: usize = 5000;
/// The work of each of those two searches.
const SEARCH_WORK: Steps = 20 * BRIEF;

/// Up to this many challenges are made in search of one that is as it is wished, and with so much work.
const TRIES: usize = 500;
const TRY_WORK: Steps = 60 * BRIEF;

/// What a challenge is to be like. By default, it shows few tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    pub level: Option<Level>,
    /// The number of tiles that are left to place.
    pub leave: Option<usize>,
    /// Whether the shown tiles become blocked cells.
    pub cut_out: bool,
    /// Whether the board's map is replaced.
    pub new_map: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Challenge {
    /// With the shown tiles as givens, or as blocked cells.
    pub board: Board,
    /// The tiles that lie on it besides, since givens cannot show them. Only rules with a pattern have any.
    pub laid: Tiles,
    pub shown: Tiles,
    /// Without the tiles that are cut out.
    pub solution: Tiles,
    /// Once it has been [rated](Self::rate), unless that was too hard.
    pub level: Option<Level>,
}

struct Designer<'a> {
    rules: &'a Tiling,
    board: &'a Board,
    wish: Wish,
    has_pattern: bool,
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
        wish: Wish,
        meter: &mut Meter,
    ) -> Result<Challenge> {
        self.check_wish(board, wish)?;
        let mut random = Random::new(seed);
        let mapped = wish
            .new_map
            .then(|| self.with_new_map(board, wish.level, &mut random, meter))
            .transpose()?;
        let (board, mut tuned) = (mapped.as_ref().unwrap_or(board), self.tuned());
        let any = tuned.tile(board, Pick::Any, meter)?.map_err(|_| {
            Error::input(format!("the board has no {}", self.noun())).with_remedy(Remedy::Explain)
        })?;
        let needs_givens = || {
            Error::input(
                "this challenge has to show tiles as givens, so the rules need `givens = true` in [tiling]",
            )
        };
        let can_show = self.givens || wish.cut_out;
        if !can_show && tuned.count_to_two(board, meter)? > 1 {
            return Err(needs_givens());
        }
        let instance = &Instance::usable(self, board, meter)?;
        let matrix = Matrix::new(self, instance, Offered::EveryColor, meter)?;
        let has_pattern = self.has_pattern(board);
        let mut designer =
            Designer { rules: self, board, wish, has_pattern, matrix, tuned, random };
        let first = designer.first_solution(any, meter)?;
        let challenge = match (wish.level, wish.leave) {
            (None, None) => designer.with_few_shown(first, meter)?,
            _ => designer.as_wished(first, meter)?,
        };
        if can_show || challenge.shown.placements.is_empty() {
            Ok(challenge)
        } else {
            Err(needs_givens())
        }
    }

    fn check_wish(&self, board: &Board, wish: Wish) -> Result<()> {
        let allowed = self.tiles.iter().map(|tile| tile.most).fold(0, usize::saturating_add);
        let most = self.most_tiles(board.count()).min(allowed);
        Err(Error::input(match wish {
            Wish { leave: Some(leave), .. } if leave > most => {
                return Err(Error::input(format!(
                    "{leave} tiles cannot be left to place: this board takes at most {most}"
                )));
            }
            Wish { level: Some(Level::Search), .. } => {
                "a challenge can be asked to be easy, medium or hard"
            }
            Wish { new_map: true, .. } if !self.has_regions() => "a map is for rules with regions",
            Wish { cut_out: true, .. }
                if self.groupings.iter().any(|grouping| grouping.least > 0) =>
            {
                "tiles cannot be cut out under these rules, since a group would ask for their symbols again"
            }
            Wish { cut_out: true, .. } if !self.has_blocked => {
                "tiles that are cut out become blocked cells, so the rules need `blocked`"
            }
            _ => return Ok(()),
        }))
    }
}

impl Challenge {
    /// `rules` with the counts that are left for its board.
    pub(crate) fn rules<'a>(&self, rules: &'a Tiling) -> Cow<'a, Tiling> {
        let mut own = Cow::Borrowed(rules);
        for cut in self.shown.placements.iter().filter(|tile| !self.board.get(tile.anchor)) {
            let tile = &mut own.to_mut().tiles[rules.shape(*cut).tile as usize];
            tile.least = tile.least.saturating_sub(1);
            tile.most -= usize::from(tile.is_counted());
        }
        own
    }

    /// The tiles of its solution that are on the board already.
    pub(crate) fn placed(&self, rules: &Tiling) -> Tiles {
        let is_given = rules.is_given_on(&self.board);
        let is_there = |tile| is_given(tile) || self.shown.placements.binary_search(&tile).is_ok();
        self.solution.iter().filter(|&(tile, _)| is_there(tile)).collect()
    }

    /// The other tiles of its solution.
    pub(crate) fn to_place(&self, rules: &Tiling) -> Tiles {
        let placed = self.placed(rules).placements;
        self.solution.iter().filter(|(tile, _)| placed.binary_search(tile).is_err()).collect()
    }

    /// Finds its level, unless that is known.
    pub(crate) fn rate(&mut self, rules: &Tiling, meter: &mut Meter) -> Result<()> {
        if self.level.is_none() {
            self.level =
                meter.attempt_extra(|meter| self.level_up_to(Level::Hard, rules, meter))?;
        }
        Ok(())
    }

    /// Its level if that is at most `hardest`, and else [`Level::Search`].
    fn level_up_to(&self, hardest: Level, rules: &Tiling, meter: &mut Meter) -> Result<Level> {
        let position =
            PartlyTiled { rules: &self.rules(rules), board: &self.board, laid: &self.laid };
        Ok(position.level(&self.solution, hardest, meter)?.0)
    }
}

impl Designer<'_> {
    /// The challenge of `solution` that has these tiles `shown`.
    fn showing(&self, solution: &Tiles, shown: Tiles) -> Challenge {
        let (rules, layout) = (self.rules, self.board.layout());
        let (mut board, mut laid, mut solution) =
            (self.board.clone(), Tiles::default(), solution.clone());
        if self.has_pattern {
            let painted = Tiles::from_iter(
                solution.iter().filter(|&(tile, _)| rules.tile_of(tile).is_painted),
            );
            board = painted.as_givens(rules, &board);
        }
        board = shown.as_givens(rules, &board);
        if self.wish.cut_out {
            shown
                .placements
                .iter()
                .flat_map(|&tile| rules.cells(tile, layout))
                .for_each(|cell| board.set(cell, false));
            board = board.clone().with_givens(board.givens().to_vec());
            solution = solution.iter().filter(|&(tile, _)| board.get(tile.anchor)).collect();
        } else if self.has_pattern {
            laid = shown.clone();
        }
        Challenge { board, laid, shown, solution, level: None }
    }

    fn is_unique(&mut self, challenge: &Challenge, meter: &mut Meter) -> Result<bool> {
        meter.tick(16 * self.board.size().area())?;
        let rules = &challenge.rules(self.rules);
        let position = PartlyTiled { rules, board: &challenge.board, laid: &challenge.laid };
        Ok(match self.wish.cut_out {
            true => position.count_to_two(&mut rules.tuned(), meter)?,
            false => position.count_to_two(&mut self.tuned, meter)?,
        } == 1)
    }

    /// Whether no other tiling shows the symbols of `tiles`.
    fn is_told_by_symbols(&mut self, tiles: &Tiles, meter: &mut Meter) -> Result<bool> {
        meter.tick(16 * self.board.size().area())?;
        Ok(self.wish.cut_out
            || self.tuned.count_to_two(&tiles.as_givens(self.rules, self.board), meter)? == 1)
    }

    /// A random tiling, if one is found soon and no other tiling shows its symbols.
    fn drawn_solution(&mut self, meter: &mut Meter) -> Result<Option<Tiles>> {
        let Some(tiles) = random_tiling(&self.matrix, &mut self.random, meter)? else {
            return Ok(None);
        };
        Ok(self.is_told_by_symbols(&tiles, meter)?.then_some(tiles))
    }

    /// A tiling whose symbols no other tiling shows. With a pattern, any will do if there is none. `any` is some tiling.
    fn first_solution(&mut self, any: Tiles, meter: &mut Meter) -> Result<Tiles> {
        // On a board that is all given, every tiling has the same symbols.
        let is_free = self.board.givens().len() < self.board.count();
        let draws = if self.has_pattern && is_free { PATTERN_DRAWS } else { DRAWS };
        let drawn = meter.attempt(SEARCH_WORK, |meter| {
            (0..draws).find_map(|_| self.drawn_solution(meter).transpose()).transpose()
        })?;
        if let Some(tiles) = drawn.flatten() {
            return Ok(tiles);
        } else if self.has_pattern {
            return Ok(random_tiling(&self.matrix, &mut self.random, meter)?.unwrap_or(any));
        } else if self.is_told_by_symbols(&any, meter)? {
            return Ok(any);
        }
        let (mut found, mut tried, mut visit_meter) = (None, 0, meter.clone());
        let (rules, board) = (self.rules, self.board);
        let mut visit = |tiles: Tiles| {
            tried += 1;
            found = self.is_told_by_symbols(&tiles, &mut visit_meter)?.then_some(tiles);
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
             would not give it away; more names tell tiles apart, and so does cutting the shown ones out"
        )))
    }

    /// Takes tiles off `solution` in a random order, as long as it stays the only tiling and no harder than is wished.
    fn minimal(&mut self, solution: &Tiles, meter: &mut Meter) -> Result<Challenge> {
        let (mut order, mut best) =
            (solution.placements.clone(), self.showing(solution, solution.clone()));
        self.random.shuffle(&mut order);
        for taken in order {
            let fewer = self
                .showing(solution, best.shown.iter().filter(|&(tile, _)| tile != taken).collect());
            let is_fair = match self.wish.level {
                Some(level) => fewer.level_up_to(level, self.rules, meter)? <= level,
                None => true,
            };
            if is_fair && self.is_unique(&fewer, meter)? {
                best = fewer;
            }
        }
        Ok(best)
    }

    /// Shows further tiles of `solution` in a random order, until as many are left as is wished. None may make it easier than wished.
    fn refill(
        &mut self,
        challenge: &mut Challenge,
        solution: &Tiles,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut order = challenge.to_place(self.rules).placements;
        let mut spare = self.wish.leave.map_or(0, |leave| order.len().saturating_sub(leave));
        self.random.shuffle(&mut order);
        while let Some(added) = order.pop().filter(|_| spare > 0) {
            let is_shown =
                |tile| tile == added || challenge.shown.placements.binary_search(&tile).is_ok();
            let more = self
                .showing(solution, solution.iter().filter(|&(tile, _)| is_shown(tile)).collect());
            let is_as_hard = match self.wish.level {
                Some(level) => more.level_up_to(level, self.rules, meter)? == level,
                None => true,
            };
            // A tile that is cut out takes its conflicts with it, and so can add solutions.
            if is_as_hard && self.is_unique(&more, meter)? {
                (*challenge, spare) = (more, spare - 1);
            }
        }
        Ok(())
    }

    fn with_few_shown(&mut self, first: Tiles, meter: &mut Meter) -> Result<Challenge> {
        let (mut best, mut its_solution) = (self.minimal(&first, meter)?, first);
        meter.attempt(RETRY_WORK, |meter| {
            for _ in 0..RETRIES {
                if best.shown.placements.len() <= 1 {
                    break;
                }
                let solution = self.drawn_solution(meter)?.unwrap_or_else(|| its_solution.clone());
                let other = self.minimal(&solution, meter)?;
                if other.shown.placements.len() < best.shown.placements.len() {
                    (best, its_solution) = (other, solution);
                }
            }
            Ok(())
        })?;
        Ok(best)
    }

    /// A challenge with the level and the number of tiles left that are wished for.
    fn as_wished(&mut self, mut solution: Tiles, meter: &mut Meter) -> Result<Challenge> {
        let (Wish { level, leave, .. }, end) = (self.wish, meter.steps() + TRY_WORK);
        let (mut tries, mut hardest, mut nearest) = (0, Level::Easy, None::<usize>);
        while tries < TRIES && meter.steps() < end {
            let mut challenge = self.minimal(&solution, meter)?;
            if level.is_some() {
                challenge.rate(self.rules, meter)?;
            }
            if challenge.level == level {
                self.refill(&mut challenge, &solution, meter)?;
                let left = challenge.to_place(self.rules).placements.len();
                let Some(leave) = leave.filter(|&leave| leave != left) else {
                    return Ok(challenge);
                };
                nearest = nearest.into_iter().chain([left]).min_by_key(|left| left.abs_diff(leave));
            }
            (tries, hardest) = (tries + 1, hardest.max(challenge.level.unwrap_or(hardest)));
            solution = self.drawn_solution(meter)?.unwrap_or(solution);
        }
        let kind = level.map(|level| format!("{} ", level.name())).unwrap_or_default();
        let leaving = leave.map(|leave| format!(" that leaves {leave}")).unwrap_or_default();
        let reached = nearest.map_or(format!("the hardest was {}", hardest.name()), |left| {
            format!("the nearest left {left}")
        });
        Err(Error::input(format!(
            "no {kind}challenge{leaving} was found on this board in {}; {reached}",
            counted(tries, "try")
        )))
    }
}
