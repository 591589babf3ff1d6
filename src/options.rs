//! Choices that change how a board is solved, never what the answer is.

use std::time::Duration;

/// Which of the two implementations of each model solves a board. Both give the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Implicit graphs, inference before SAT, and game search that ends at trees.
    #[default]
    Tuned,
    /// The model as one would teach it. It is slower, and has lower size limits.
    Textbook,
}

/// Options for [`Rules::solve`](crate::Rules::solve). The default is tuned, with no time limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) strategy: Strategy,
    pub(crate) time_limit: Option<Duration>,
}

impl Options {
    /// Chooses the strategy.
    #[must_use]
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.strategy = strategy;
        self
    }

    /// Makes a call give up, with [`ErrorKind::TimeLimit`](crate::ErrorKind::TimeLimit), once it
    /// has run this long.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }
}
