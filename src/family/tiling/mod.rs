//! Tiling: lay tiles on the open cells, so that the grid of the symbols that they show is smallest.
//!
//! | Job | Files |
//! |---|---|
//! | The rules, from TOML | `params`, `tile`, `shape`, `rules` |
//! | Where tiles can lie | `instance`, `parts` |
//! | As clauses | `variables`, `encode`, `joints`, `formula` |
//! | As an exact cover, or a matching | `matrix`, `pairs`, `relabel` |
//! | Solving | `solve`, `solution`; `sweep` and `conflicts` for forced tiles; `choices` for the others |
//! | Counting | `count` |
//! | Explaining | `explain`, `why`, `blame`, `core`, `weights` |
//! | Files for other programs | `export`, `queries`, `graph` |
//! | Testing someone's solver | `check`, `generate`, `planting`, `extremes` |

mod blame;
mod check;
mod choices;
mod conflicts;
mod core;
pub(crate) mod count;
mod encode;
mod explain;
mod export;
mod extremes;
mod formula;
mod generate;
mod graph;
mod instance;
mod joints;
mod matrix;
mod pairs;
mod params;
mod parts;
mod planting;
mod queries;
mod relabel;
mod rules;
mod shape;
mod solution;
mod solve;
mod sweep;
mod tile;
mod variables;
mod weights;
mod why;

pub(crate) use core::Claim;

pub(crate) use explain::{Explanation, Reason, Shortage};
pub(crate) use export::Formula;
pub(super) use generate::RECIPES;
pub(crate) use params::Table;
pub(crate) use rules::{Coverage, Rule, Tiling};
pub(crate) use shape::Placement;
pub(crate) use solution::{LaidTile, Outcome, Tiles};
pub(crate) use solve::Solver;
pub(crate) use tile::Tile;
pub(crate) use weights::{Pattern, Weights};
pub(crate) use why::{Ban, Why};
