//! Where a cell lies in its grid, whatever picture shows it.

use std::ops::{Add, Neg, Sub};

use super::Offset;

/// A cell of a [`Tessellation`](super::Tessellation), or the step from one cell to another. The order
/// is reading order.
///
/// A step includes the change of `kind`, so it leads nowhere from a cell of the wrong kind. For example,
/// the step across a triangle's base goes down from those that point up, and from no others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub row: i32,
    pub layer: i32,
    /// The column of the picture, within the layer.
    pub col: i32,
    /// Cells of one kind are translations of each other. Only triangles have a second kind.
    pub kind: i32,
}

impl Point {
    pub(crate) fn flat(row: i32, col: i32) -> Self {
        Self { row, col, ..Self::default() }
    }

    /// The steps, and then their opposites.
    pub(crate) fn both_ways(steps: &[Self]) -> impl Iterator<Item = Self> + Clone {
        steps.iter().copied().chain(steps.iter().map(|&step| -step))
    }
}

impl From<Offset> for Point {
    fn from(offset: Offset) -> Self {
        Self::flat(offset.down, offset.right)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            row: self.row + other.row,
            layer: self.layer + other.layer,
            col: self.col + other.col,
            kind: self.kind + other.kind,
        }
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self { row: -self.row, layer: -self.layer, col: -self.col, kind: -self.kind }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}
