//! Conquest: two players own all cells, and take each other's territories in turn.

mod encode;
mod explain;
mod export;
mod extremes;
mod flood;
mod game;
mod generate;
mod params;
mod runs;
mod segments;
mod solve;

pub(crate) use explain::{Asked, Explanation};
pub(crate) use game::{ConquestPosition, owner};
pub(super) use generate::RECIPES;
pub(crate) use params::{Conquest, Table};
pub(crate) use solve::Solver;

/// The winner is all that an answer has.
pub(super) use super::common::verdict::wrong_winner as judge;
