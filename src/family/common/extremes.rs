//! Boards on which some quantity is as large as a size allows. They find arrays that are too short.

use crate::grid::{Board, Dimensions};

pub(crate) struct Extreme {
    /// Words joined by hyphens, such as `most-tiles`.
    pub name: &'static str,
    /// The most extreme comes first. The others stand in if it is too hard to solve.
    pub boards: Vec<Board>,
}

impl Extreme {
    pub(crate) fn new(name: &'static str, board: Board) -> Self {
        Self { name, boards: vec![board] }
    }

    pub(crate) fn all_open(size: impl Into<Dimensions>) -> Self {
        Self::new("all-open", size.into().board(true))
    }

    pub(crate) fn all_blocked(size: impl Into<Dimensions>) -> Self {
        Self::new("all-blocked", size.into().board(false))
    }
}
