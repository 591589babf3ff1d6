//! The three families of puzzle. Each encodes a board into a model, and decodes the solution.
//!
//! `common/` has the types that the families share. The files beside this one pass each job on to the
//! family's own folder.

mod answered;
mod common;
pub(crate) mod conquest;
mod export;
mod game;
mod generate;
pub(crate) mod geography;
mod solve;
pub(crate) mod tiling;

pub(crate) use answered::Answered;
pub(crate) use common::game::{Game, Position, Turn};
pub use common::model_format::ModelFormat;
pub(crate) use common::recipe::{Generated, Kind};
use common::recipe::{Recipe, attempts};
pub use common::settings::Strategy;
pub(crate) use common::settings::{Goal, Pick, Settings};
pub(crate) use common::verdict::{Finding, Statement};
pub(crate) use common::{extremes, values};
pub(crate) use game::AnyGame;
use num_bigint::BigUint;
pub(crate) use solve::Solver;

use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::grid::{Board, Cell, SQUARE, Size, Tessellation};
pub use crate::model::game::Player;
use conquest::Conquest;
use geography::Geography;
use tiling::Tiling;

#[derive(Clone, Debug)]
pub(crate) enum Family {
    Geography(Geography),
    Tiling(Tiling),
    Conquest(Conquest),
}

/// What an output text can show of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Grid,
    Winner,
    Tiles,
    Uncovered,
    Count,
}

/// What a solver finds. Text, JSON and pictures are made from it.
#[derive(Clone, Debug)]
pub(crate) enum Solution {
    Winners(geography::Winners),
    Winner(Player),
    /// Each part is there if the goal asked for it.
    Tiled {
        tiles: Option<tiling::Tiles>,
        count: Option<BigUint>,
    },
    Impossible,
    /// There are several tilings, and the goal needs a unique one.
    Ambiguous,
}

/// Why a board has its answer.
pub(crate) enum Explanation<'a> {
    Geography(Box<geography::Explanation<'a>>),
    Tiling(Box<tiling::Explanation<'a>>),
    Conquest(Box<conquest::Explanation<'a>>),
}

impl Family {
    /// The name of its table in a rule file.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Geography(_) => "geography",
            Self::Tiling(_) => "tiling",
            Self::Conquest(_) => "conquest",
        }
    }

    pub(crate) fn tiling(&self) -> Option<&Tiling> {
        if let Self::Tiling(tiling) = self { Some(tiling) } else { None }
    }

    /// The tiling that `feature` needs these rules to be.
    pub(crate) fn tiling_for(&self, feature: &str) -> Result<&Tiling> {
        match self {
            Self::Tiling(tiling) => Ok(tiling),
            game => Err(Error::input(format!(
                "{feature} is for tiling puzzles; this is a {} puzzle, a game with no tiles",
                game.name()
            ))),
        }
    }

    pub(crate) fn grid(&self) -> &'static Tessellation {
        if let Self::Tiling(rules) = self { rules.grid } else { &SQUARE }
    }

    /// The input symbol of a cell that may be covered or not, if there is one.
    pub(crate) fn optional(&self) -> Option<u8> {
        if let Self::Tiling(rules) = self { rules.optional } else { None }
    }

    /// The symbols of a board's clear and set cells.
    pub(crate) fn input_symbols(&self) -> [u8; 2] {
        match self {
            Self::Geography(rules) => [rules.blocked, rules.open],
            Self::Tiling(rules) => [rules.blocked, rules.open],
            Self::Conquest(rules) => [rules.second, rules.first],
        }
    }

    /// Whether a board may have clear cells. Without `blocked` it has none, and the first of
    /// [`Self::input_symbols`] is neither read nor written.
    pub(crate) fn has_clear_cells(&self) -> bool {
        match self {
            Self::Geography(rules) => rules.has_blocked,
            Self::Tiling(rules) => rules.has_blocked,
            Self::Conquest(_) => true,
        }
    }

    /// The further symbols that an open cell of the input may hold.
    pub(crate) fn given_symbols(&self) -> &[u8] {
        match self {
            Self::Geography(rules) => rules.start.as_slice(),
            Self::Tiling(rules) if rules.givens => &rules.symbols,
            _ => &[],
        }
    }

    /// The symbol that each board has exactly once, if there is one.
    pub(crate) fn start(&self) -> Option<u8> {
        if let Self::Geography(rules) = self { rules.start } else { None }
    }

    /// All symbols: those of [`Self::input_symbols`], and then the others.
    pub(crate) fn symbols(&self) -> Vec<u8> {
        let output: &[u8] = match self {
            Self::Geography(rules) => &[rules.first_wins, rules.second_wins],
            Self::Tiling(rules) => &rules.symbols,
            Self::Conquest(_) => &[],
        };
        [&self.input_symbols(), output, self.start().as_slice(), self.optional().as_slice()]
            .concat()
    }

    /// The symbols for a win of the first and of the second player, in a game.
    pub(crate) fn winner_symbols(&self) -> Option<[u8; 2]> {
        match self {
            Self::Geography(rules) => Some([rules.first_wins, rules.second_wins]),
            Self::Tiling(_) => None,
            Self::Conquest(rules) => Some([rules.first, rules.second]),
        }
    }

    /// What its solutions can show. The first is what is shown by default.
    pub(crate) fn fields(&self) -> &'static [Field] {
        use Field::{Count, Grid, Tiles, Uncovered, Winner};
        match self {
            Self::Geography(rules) if rules.start.is_some() => &[Winner, Grid],
            Self::Geography(_) => &[Grid],
            Self::Tiling(rules) if rules.common_area().is_some() => {
                &[Grid, Tiles, Uncovered, Count]
            }
            Self::Tiling(_) => &[Grid, Uncovered, Count],
            Self::Conquest(_) => &[Winner],
        }
    }

    /// Whether a board can lack cells, and so need not be a rectangle.
    pub(crate) fn allows_holes(&self) -> bool {
        !matches!(self, Self::Conquest(_))
    }

    /// A board with fewer open cells has no solution.
    pub(crate) fn least_cells(&self) -> usize {
        if let Self::Tiling(rules) = self { rules.least_covered() } else { 0 }
    }

    /// Whether each case brings a map.
    pub(crate) fn has_regions(&self) -> bool {
        matches!(self, Self::Tiling(rules) if rules.has_regions())
    }

    /// The size that every board has, if the rules have a picture of groups.
    pub(crate) fn picture_size(&self) -> Option<Size> {
        if let Self::Tiling(rules) = self { rules.picture_size() } else { None }
    }

    /// Says why a size alone does not make a board of these rules, if it does not.
    pub(crate) fn why_cells_are_needed(&self) -> Option<&'static str> {
        match self {
            Self::Conquest(_) => Some("each cell of a conquest belongs to a player"),
            _ if self.has_regions() => Some("each case brings the map of its regions"),
            _ => self.start().map(|_| "each board must mark its start"),
        }
    }

    /// Fails if no board of this size is legal.
    pub(crate) fn check_size(&self, size: Size, meter: &mut Meter) -> Result<()> {
        if let Self::Conquest(rules) = self { rules.check_size(size, meter) } else { Ok(()) }
    }

    /// Fails if `board` is on another grid, has symbols that these rules do not allow, or lacks its start.
    pub(crate) fn check_board(&self, board: &Board) -> Result<()> {
        let [theirs, ours] = [board.layout().grid, self.grid()];
        if theirs != ours {
            let [theirs, ours] = [theirs.cell_name, ours.cell_name];
            return Err(Error::input(format!(
                "the board is of {theirs}s, and these rules are for {ours}s"
            )));
        } else if board.has_spaces() && !self.allows_holes() {
            return Err(Error::input("the board is ragged, and that of a conquest is a rectangle"));
        } else if board.map().is_some() != self.has_regions() {
            return Err(Error::input(match self.has_regions() {
                true => "the board has no map, and these rules have regions",
                false => "the board has a map, and these rules have no regions",
            }));
        } else if let Some(size) = self.picture_size().filter(|&size| size != board.size()) {
            let own = board.size();
            return Err(Error::input(format!(
                "the board is {own}, but the picture in `groups` is {size}"
            )));
        } else if !self.has_clear_cells() && board.count() < board.cell_count() {
            return Err(Error::input(
                "the board has blocked cells, and these rules have no `blocked`",
            ));
        }
        let (givens, allowed) = (board.givens(), self.given_symbols());
        let optional =
            board.optional().first().filter(|first| Some(first.symbol) != self.optional());
        if let Some(stray) =
            givens.iter().find(|given| !allowed.contains(&given.symbol)).or(optional)
        {
            let (cell, symbol) = (stray.cell, char::from(stray.symbol));
            return Err(Error::input(format!(
                "{cell} is `{symbol}`, which these rules do not read"
            )));
        }
        match (self.start().map(char::from), givens) {
            (Some(start), []) => Err(Error::input(format!("the board has no start `{start}`"))),
            (Some(start), [one, other, ..]) => Err(Error::input(format!(
                "the board has a start `{start}` at {} and a second one at {}",
                one.cell, other.cell
            ))),
            _ => Ok(()),
        }
    }

    /// Explains the answer to `board`, and the cell `at` in particular. Where one argument is
    /// enough to show, other ones are looked for only if `thorough`.
    pub(crate) fn explain<'a>(
        &'a self,
        board: &'a Board,
        at: Option<Cell>,
        goal: Goal,
        thorough: bool,
        meter: &mut Meter,
    ) -> Result<Explanation<'a>> {
        match (at, self) {
            (Some(cell), Self::Conquest(_)) => board.check_cell(cell)?,
            (Some(cell), _) => board.check_open(cell)?,
            (None, _) => {}
        }
        meter.budget.check()?;
        Ok(match self {
            Self::Geography(rules) => {
                Explanation::Geography(geography::Explanation::new(rules, board, at, meter)?.into())
            }
            Self::Tiling(rules) => Explanation::Tiling(
                tiling::Explanation::new(rules, board, at, goal, thorough, meter)?.into(),
            ),
            Self::Conquest(rules) => {
                Explanation::Conquest(conquest::Explanation::new(rules, board, at, meter)?.into())
            }
        })
    }
}
