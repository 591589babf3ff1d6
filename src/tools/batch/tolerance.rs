//! Which failed cases a run goes on after.

use std::time::Duration;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::work::Budget;

#[derive(Clone, Copy)]
pub(crate) struct Tolerance<'a> {
    /// A case that takes longer is passed over.
    pub case_time_limit: Option<Duration>,
    /// Whether a case is also passed over for any other error of its own.
    pub keeps_going: bool,
    /// Gets the error of each case that is passed over, in its place among the answers.
    pub report: &'a (dyn Fn(Error) -> Result<()> + Sync),
}

impl Tolerance<'_> {
    pub(crate) const NONE: Self = Self { case_time_limit: None, keeps_going: false, report: &Err };

    /// Whether the run, which has `budget`, goes on after a job has ended with `error`.
    pub(super) fn passes_over(&self, error: &Error, budget: &Budget) -> bool {
        let is_own = match error.kind() {
            ErrorKind::TimeLimit => true,
            ErrorKind::Input | ErrorKind::SizeLimit | ErrorKind::Solver => self.keeps_going,
            ErrorKind::Rules | ErrorKind::Write | ErrorKind::Cancelled => false,
        };
        is_own && budget.check_silently().is_ok()
    }
}
