//! Conquest: two players own all cells, and take each other's territories in turn. Start reading at
//! [`textbook`].

mod explain;
mod export;
mod extremes;
mod flood;
mod game;
mod generate;
mod params;
mod runs;
mod territories;
pub(super) mod textbook;
mod tuned;

pub(crate) use explain::{Asked, Explanation};
pub(crate) use game::ConquestPosition;
pub(super) use generate::RECIPES;
pub(crate) use params::{Conquest, Table, owner};
pub(super) use tuned::Tuned;

/// The winner is all that an answer has.
pub(super) use super::common::verdict::wrong_winner as judge;
