//! Kinds of generated board. Each family's `generate` lists its own.

use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::grid::{Board, Size};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it is drawn when no kind is asked for.
    pub in_mix: bool,
}

pub(crate) type Make<R, S> = fn(&R, S, &mut Random, &mut Meter) -> Result<Generated>;

/// A kind, and how to make a board of it under the rules `R`, whose sizes are `S`.
pub(crate) struct Recipe<R, S = Size> {
    pub kind: Kind,
    pub make: Make<R, S>,
}

impl<R, S> Recipe<R, S> {
    pub(crate) const fn new(name: &'static str, about: &'static str, make: Make<R, S>) -> Self {
        Self { kind: Kind { name, about, in_mix: true }, make }
    }

    pub(crate) const fn outside_the_mix(mut self) -> Self {
        self.kind.in_mix = false;
        self
    }
}

/// A generated board.
pub(crate) enum Generated {
    /// It is of the kind that was asked for.
    Hit(Board),
    /// It is not: the rules or the size allow few or none of that kind, so this is the last one tried.
    Miss(Board),
}

impl Generated {
    pub(crate) fn board(self) -> Board {
        let (Self::Hit(board) | Self::Miss(board)) = self;
        board
    }

    pub(crate) fn map(self, change: impl FnOnce(Board) -> Board) -> Self {
        match self {
            Self::Hit(board) => Self::Hit(change(board)),
            Self::Miss(board) => Self::Miss(change(board)),
        }
    }
}

/// How many boards of this size a generator may draw in search of one with some property.
pub(crate) fn attempts(size: Size) -> usize {
    (50_000 / size.area()).max(1)
}
