//! Undirected vertex geography: two players move one piece, and may not revisit a cell.
//!
//! The first player wins from a cell exactly when every maximum matching covers it.

mod encode;
mod explain;
mod export;
mod generate;
mod lattice;
mod params;
mod solve;

pub(crate) use explain::Explanation;
pub(crate) use params::{Geography, Table};
pub(crate) use solve::Solver;
