//! Cells, grids, boards and their pictures in text. Nothing here knows a puzzle.
//!
//! A [`Cell`] is a row and a column of a board's picture, and a [`Point`] is the cell of the grid that
//! stands there. A board's [`Layout`] leads from one to the other.

mod board;
mod dimensions;
mod drawing;
mod frame;
mod geometry;
mod lattice;
mod layout;
mod map;
mod point;
mod symbols;
pub(crate) mod tessellation;

pub use board::Board;
pub(crate) use board::Given;
pub(crate) use dimensions::Dimensions;
pub(crate) use drawing::{Drawing, Misdrawn};
pub(crate) use frame::Frame;
pub(crate) use geometry::{Cell, Offset, Size};
pub(crate) use lattice::{Lattice, Strides};
pub(crate) use layout::Layout;
pub(crate) use map::Map;
pub(crate) use point::Point;
pub(crate) use symbols::{Canvas, Grid};
pub(crate) use tessellation::{Contact, SQUARE, Symmetry, Tessellation};
