//! Cells, offsets, boards and grids of symbols. Nothing here knows a puzzle.

mod board;
mod frame;
mod geometry;

pub use board::Board;
pub(crate) use frame::Frame;
pub(crate) use geometry::{Cell, Offset, Size};
