//! How a call is to be run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::base::error::Result;
use crate::base::work::{Budget, Meter, Tuning};
use crate::family::{Pick, Strategy};

/// Options for the calls on [`Rules`](crate::Rules). The default is tuned, with no time limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) strategy: Strategy,
    time_limit: Option<Duration>,
    cancel: Cancel,
    any: bool,
    tuning: Option<&'static Tuning>,
}

/// Lets one thread end the calls of others. Clones do the same.
///
/// ```
/// use gridsolve::{Cancel, ErrorKind, Options, Rules, Strategy};
///
/// let rules = Rules::builtin("dominoes")?;
/// let hard = rules.board(&["....................."; 21])?;
/// let cancel = Cancel::default();
/// let options = Options::default().strategy(Strategy::Textbook).cancel(&cancel);
/// let solving = std::thread::spawn(move || rules.solve(&hard, &options));
/// cancel.cancel();
/// assert_eq!(solving.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), gridsolve::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Ends every call that has this in its options, now and later, with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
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

    /// Lets `cancel` end a call.
    #[must_use]
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    /// If `any`, solving may give any tiling instead of the smallest, and checking accepts any.
    #[must_use]
    pub fn any(mut self, any: bool) -> Self {
        self.any = any;
        self
    }

    /// Replaces the thresholds of the solvers. It is for this project's tests and benchmarks, and
    /// not part of the library's interface.
    #[doc(hidden)]
    #[must_use]
    pub fn tuning(mut self, tuning: &'static Tuning) -> Self {
        self.tuning = Some(tuning);
        self
    }

    pub(super) fn pick(&self) -> Pick {
        if self.any { Pick::Any } else { Pick::Smallest }
    }

    /// The meter of a call that starts now.
    pub(super) fn meter(&self) -> Result<Meter> {
        let budget = Budget::until(Arc::clone(&self.cancel.0)).within(self.time_limit);
        budget.check().map(|()| Meter::tuned(budget, self.tuning.unwrap_or(&Tuning::STANDARD)))
    }
}
