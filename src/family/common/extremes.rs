//! Boards on which some quantity is as large as a size allows. They find arrays that are too short.

use crate::grid::{Board, Dimensions};

pub(crate) struct Extreme {
    /// Words joined by hyphens, such as `most-tiles`.
    pub name: &'static str,
    /// The most extreme comes first. The others stand in if it is too hard to solve.
    pub boards: Vec<Board>,
    /// Whether it is there to take a slow solver long, so that a file should have many copies of it.
    pub is_trap: bool,
}

impl Extreme {
    pub(crate) fn new(name: &'static str, board: Board) -> Self {
        Self::first_of(name, vec![board])
    }

    pub(crate) fn first_of(name: &'static str, boards: Vec<Board>) -> Self {
        Self { name, boards, is_trap: false }
    }

    pub(crate) fn all_open(size: impl Into<Dimensions>) -> Self {
        Self::new("all-open", size.into().board(true))
    }

    pub(crate) fn all_blocked(size: impl Into<Dimensions>) -> Self {
        Self::new("all-blocked", size.into().board(false))
    }
}
