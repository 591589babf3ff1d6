//! The kinds of board that can be generated. Each family's `generate` makes its own.

use super::Family;
use crate::grid::{Board, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Kind {
    /// Geography: obstacles at random, from none to half of the cells
    Density,
    /// Geography: a maze, with a few loops or none
    Maze,
    /// Geography: one long winding path
    Corridor,
    /// Geography: a greedy matching is not maximum
    GreedyTrap,
    /// Tiling: tiles of hidden colors, so that there is an answer
    Planted,
    /// Tiling: as many tiles as fit, colorable or not
    Packed,
    /// Tiling: planted, and then one cell changed
    OneOff,
    /// Tiling: colorable, but not by giving each tile the first color that fits
    FirstFitTrap,
    /// Tiling: tileable, but not colorable
    Uncolorable,
    /// Tiling, never in the mix: an open board less two corners, exponentially hard for SAT solvers with dominoes
    Mutilated,
    /// Conquest: patches at random
    Patches,
    /// Conquest: stripes, dots or a small checkerboard
    Alternating,
    /// Conquest: rings inside rings
    Nested,
    /// Conquest: both players have as many territories
    Tie,
    /// Conquest: one player has everything, or all but one cell
    OneOwner,
}

/// A generated board.
pub(crate) enum Generated {
    Hit(Board),
    /// The last one tried, where the rules or the size allow none of the kind, or very few.
    Miss(Board),
}

/// How many boards of this size a generator may draw in search of one with some property.
pub(super) fn attempts(size: Size) -> usize {
    (50_000 / size.area()).max(1)
}

impl Family {
    /// The kinds that make sense for this family.
    pub(crate) fn kinds(&self) -> &'static [Kind] {
        use Kind::*;
        match self {
            Self::Geography(_) => &[Density, Maze, Corridor, GreedyTrap],
            Self::Tiling(_) => &[Planted, Packed, OneOff, FirstFitTrap, Uncolorable, Mutilated],
            Self::Conquest(_) => &[Patches, Alternating, Nested, Tie, OneOwner],
        }
    }
}
