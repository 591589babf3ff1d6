//! How a method ends.

/// How a method ends, unless it meets a limit of the whole job. `Why` is a clue to the cause of an
/// impossibility.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome<T, Why = ()> {
    Found(T),
    /// It has proved that there is nothing to find.
    Impossible(Why),
    /// It does not apply, or is out of work or ideas. That proves nothing.
    GaveUp,
}

impl<T> Outcome<T> {
    /// Of a complete search, which finds nothing only if there is nothing.
    pub(crate) fn of_search(found: Option<T>) -> Self {
        found.map_or(Self::Impossible(()), Self::Found)
    }

    /// Of a heuristic, which may miss what is there.
    pub(crate) fn of_heuristic(found: Option<T>) -> Self {
        found.map_or(Self::GaveUp, Self::Found)
    }

    /// Of an argument that can only show that there is nothing.
    pub(crate) fn of_refuter(is_refuted: bool) -> Self {
        if is_refuted { Self::Impossible(()) } else { Self::GaveUp }
    }
}

impl<T, Why> Outcome<T, Why> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U, Why> {
        self.verdict().map_or(Outcome::GaveUp, |verdict| verdict.map(change).into())
    }

    pub(crate) fn found(self) -> Option<T> {
        if let Self::Found(found) = self { Some(found) } else { None }
    }

    /// What it has found or why there is nothing, unless it gave up.
    pub(crate) fn verdict(self) -> Option<Result<T, Why>> {
        match self {
            Self::Found(found) => Some(Ok(found)),
            Self::Impossible(why) => Some(Err(why)),
            Self::GaveUp => None,
        }
    }

    pub(crate) fn has_given_up(&self) -> bool {
        matches!(self, Self::GaveUp)
    }
}

impl<T, Why> From<Result<T, Why>> for Outcome<T, Why> {
    fn from(verdict: Result<T, Why>) -> Self {
        verdict.map_or_else(Self::Impossible, Self::Found)
    }
}
