//! Cells, offsets, boards and grids of symbols. Nothing here knows a puzzle.

mod board;
mod frame;
mod geometry;
mod lattice;
mod symbols;
mod symmetry;

pub use board::Board;
pub(crate) use board::Given;
pub(crate) use frame::Frame;
pub(crate) use geometry::{Cell, Offset, Size};
pub(crate) use lattice::Lattice;
pub(crate) use symbols::{Canvas, Grid};
pub(crate) use symmetry::Symmetry;
