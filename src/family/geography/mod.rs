//! Undirected vertex geography: two players move one piece, and may not revisit a cell.
//!
//! The first player wins from a cell exactly when every maximum matching covers it. Start reading at
//! [`textbook`].

mod check;
mod explain;
mod export;
mod extremes;
mod game;
mod generate;
mod matching;
mod params;
mod solution;
pub(super) mod textbook;
mod tuned;

pub(super) use check::judge;
pub(crate) use explain::Explanation;
pub(crate) use game::{GeographyPosition, marked_start};
pub(super) use generate::RECIPES;
pub(crate) use matching::Matching;
pub(crate) use params::{Geography, Table};
pub(crate) use solution::Winners;
pub(super) use tuned::Tuned;
