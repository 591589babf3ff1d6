//! What a solver is handed besides its problem: a budget to spend, and statistics to add to.

use super::budget::Budget;
use super::error::{ErrorKind, Result};
use super::stats::Stats;

/// The work of a brief try: about a tenth of a second.
pub(crate) const BRIEF: usize = 1000;

/// One thread's budget and statistics.
#[derive(Default)]
pub(crate) struct Meter {
    pub budget: Budget,
    pub stats: Stats,
    unchecked: usize,
}

impl Meter {
    /// Steps between two checks of the budget. A step takes some nanoseconds.
    const STEPS_PER_CHECK: usize = 1 << 14;

    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Runs `work` for at most `checks` checks of the budget, and gives `None` if that is not enough
    /// or it meets a size limit. The measure is work and not time, so the outcome is the same
    /// everywhere. The deadline and cancellation hold as before, and are errors.
    pub(crate) fn attempt<T>(
        &mut self,
        checks: usize,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let (outcome, stats) = self.budget.lend(checks, |budget| {
            let mut meter = Self::new(budget);
            (work(&mut meter), meter.stats)
        });
        self.stats += stats;
        match outcome {
            Err(error) if error.kind() == ErrorKind::SizeLimit => {
                self.budget.check().map(|()| None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// An [`Self::attempt`] of [`BRIEF`] work.
    pub(crate) fn briefly<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.attempt(BRIEF, work)
    }

    /// Records `steps` of work, and checks the budget now and then.
    #[inline]
    pub(crate) fn tick(&mut self, steps: usize) -> Result<()> {
        self.unchecked += steps;
        if self.unchecked < Self::STEPS_PER_CHECK {
            return Ok(());
        }
        self.unchecked = 0;
        self.budget.check()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;
    use std::time::Duration;

    use super::*;

    fn endless(meter: &mut Meter) -> Result<()> {
        loop {
            meter.budget.check()?;
        }
    }

    #[test]
    fn each_end_of_a_budget_has_its_own_outcome() {
        let kind = |mut meter: Meter| meter.attempt(usize::MAX, endless).unwrap_err().kind();
        assert_eq!(Meter::default().briefly(endless).unwrap(), None);
        let late = Budget::default().within(Some(Duration::ZERO));
        assert_eq!(kind(Meter::new(late)), ErrorKind::TimeLimit);
        let cancelled = Budget::default();
        cancelled.cancel_flag().store(true, Ordering::Relaxed);
        assert_eq!(kind(Meter::new(cancelled)), ErrorKind::Cancelled);
    }

    #[test]
    fn a_try_inside_a_try_is_paid_for_by_the_outer_one() {
        let mut tries = 0;
        let outer = Meter::default().attempt(100, |meter| -> Result<()> {
            loop {
                tries += 1;
                meter.attempt(30, endless)?;
            }
        });
        assert_eq!((outer.unwrap(), tries), (None, 4));
    }
}
