//! Tiling: lay tiles on the open cells, so that the grid of the symbols that they show is smallest.
//!
//! Each module uses only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | [`rules`] | The `[tiling]` table, tiles and shapes |
//! | [`solution`] | Tiles on a board |
//! | [`instance`] | Numbered cells and placements, and all else that depends on the grid |
//! | [`encode`] | An instance as clauses, or as an exact cover |
//! | [`refute`] | Arguments that there is no tiling |
//! | [`solve`] | Methods that find tilings |
//! | [`plan`] | Which of those a question meets, and in what order |
//! | [`explain`], [`export`], [`generate`], [`check`], [`challenge`] | The work of the commands |

mod challenge;
mod check;
mod encode;
mod explain;
mod export;
mod generate;
mod instance;
mod plan;
mod refute;
mod rules;
mod solution;
mod solve;

pub(crate) use challenge::Challenge;
pub(crate) use explain::{
    Ban, Bound, Cause, Claim, Explanation, Reason, Shortage, Uniqueness, Why,
};
pub(crate) use export::Formula;
#[cfg(feature = "page")]
pub(crate) use export::Step;
pub(super) use generate::RECIPES;
pub(crate) use generate::UNIQUE;
pub(crate) use instance::Sameness;
pub(crate) use plan::{Solver, Which};
pub(crate) use refute::{Pattern, Weights};
pub(crate) use rules::{Coverage, Placement, Rule, Shape, Table, Tile, Tiling};
pub(crate) use solution::{LaidTile, Tiles};
pub(crate) use solve::BestSoFar;

pub(crate) use crate::model::cover::Share;
