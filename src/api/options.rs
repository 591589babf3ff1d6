//! How a call is to be run.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::base::Instant;
use crate::base::error::Result;
use crate::base::work::{Budget, Callback, Meter, Method, Progress, Stats, Tuning};
use crate::family::{Goal, Pick, Settings, Strategy};
use crate::model::sat::DimacsSolver;
use crate::rules::Rules;
use crate::tools::batch::{Tolerance, Workers};
use crate::tools::check::Checker;

/// Options for the calls on [`Rules`]. The default is tuned, with no time limit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    strategy: Strategy,
    threads: Option<NonZeroUsize>,
    any: bool,
    ignore_whitespace: bool,
    ignore_case: bool,
    time_limit: Option<Duration>,
    /// If set, the time limit counts from here, and not from the start of each call.
    pub(crate) start: Option<Instant>,
    cancel: Cancel,
    pub(super) on_progress: Option<OnProgress>,
    sat_solver: Option<Arc<dyn DimacsSolver>>,
    /// If set, calls add their statistics to it.
    pub(crate) stats: Option<Arc<Mutex<Stats>>>,
    tuning: Option<&'static Tuning>,
}

/// A progress callback that leaves [`Options`] `Debug` and unwind safe.
pub(super) struct OnProgress(pub AssertUnwindSafe<Arc<Callback>>);

impl Clone for OnProgress {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl fmt::Debug for OnProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OnProgress")
    }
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

    /// If `ignore`, checking accepts an output that differs only in spaces and line breaks.
    #[must_use]
    pub fn ignore_whitespace(mut self, ignore: bool) -> Self {
        self.ignore_whitespace = ignore;
        self
    }

    /// If `ignore`, checking accepts an ASCII letter in the other case, unless that makes it another
    /// symbol or word of the rules.
    #[must_use]
    pub fn ignore_case(mut self, ignore: bool) -> Self {
        self.ignore_case = ignore;
        self
    }

    /// Lets counting and listing use at most this many threads. 0, the default, is one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads);
        self
    }

    /// Has a call show `callback` its [`Progress`]. If that breaks, this one call ends with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    ///
    /// It is called at the start and then thousands of times a second, so it must be quick. Each
    /// thread that works on the call may call it, also at the same time.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::sync::atomic::{AtomicUsize, Ordering};
    ///
    /// use gridsolve::{ErrorKind, Options, Rules};
    ///
    /// let calls = AtomicUsize::new(0);
    /// let options = Options::default().on_progress(move |progress| {
    ///     progress.fraction().inspect(|done| eprint!("\r{:.0}%", 100.0 * done));
    ///     match calls.fetch_add(1, Ordering::Relaxed) {
    ///         0..100 => ControlFlow::Continue(()),
    ///         _ => ControlFlow::Break(()),
    ///     }
    /// });
    /// let rules = Rules::builtin("tetrominoes")?;
    /// let error = rules.count(&rules.board(&["...................."; 20])?, &options).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Cancelled);
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    #[must_use]
    pub fn on_progress(
        mut self,
        callback: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.on_progress = Some(OnProgress(AssertUnwindSafe(Arc::new(callback))));
        self
    }

    /// Sends the SAT queries of solving a tiling to a DIMACS solver.
    /// `command` is split into words as a shell would. It needs the feature `process`.
    #[cfg(feature = "process")]
    pub fn sat_solver(mut self, command: &str) -> Result<Self, crate::Error> {
        let command = crate::model::sat::SolverCommand::parse(command);
        self.sat_solver = Some(Arc::new(command.map_err(crate::Error::input)?));
        Ok(self)
    }

    /// Replaces the thresholds of the solvers, and starts a record for [`Self::work_of`]. Both are for
    /// this project's tests and benchmarks, and not part of the library's interface.
    #[doc(hidden)]
    #[must_use]
    pub fn tuning(mut self, tuning: &'static Tuning) -> Self {
        (self.tuning, self.stats) = (Some(tuning), Some(Arc::default()));
        self
    }

    /// The steps and the wins of `method` in all calls with these options or their clones.
    #[doc(hidden)]
    pub fn work_of(&self, method: Method) -> (u64, usize) {
        let stats = self.stats.as_ref().and_then(|stats| stats.lock().ok());
        stats
            .map(|mut stats| *stats.of(method))
            .map_or((0, 0), |record| (record.steps, record.wins))
    }

    pub(crate) fn pick(&self) -> Pick {
        if self.any { Pick::Any } else { Pick::Smallest }
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings { strategy: self.strategy, jobs: self.threads, ..Settings::default() }
    }

    pub(crate) fn settings_for(&self, goal: Goal) -> Settings {
        Settings { goal, sat_solver: self.sat_solver.clone(), ..self.settings() }
    }

    pub(crate) fn checker<'a>(&self, rules: &'a Rules) -> Checker<'a> {
        let Self { ignore_whitespace, ignore_case, .. } = *self;
        Checker { rules, ignore_whitespace, ignore_case, pick: self.pick() }
    }

    /// How a batch that starts now is run. It ends at the first case that fails.
    pub(crate) fn workers(&self) -> Workers<'static> {
        let (most, budget, tuning) = (self.threads, self.budget(), self.thresholds());
        Workers { most, eager: false, budget, tuning, tolerance: Tolerance::NONE }
    }

    fn thresholds(&self) -> &'static Tuning {
        self.tuning.unwrap_or(&Tuning::STANDARD)
    }

    pub(crate) fn add_stats(&self, more: impl FnOnce() -> Stats) {
        if let Some(mut stats) = self.stats.as_ref().and_then(|stats| stats.lock().ok()) {
            *stats += more();
        }
    }

    /// The budget of a call that starts now.
    pub(crate) fn budget(&self) -> Budget {
        Budget::until(Arc::clone(&self.cancel.0))
            .within_from(self.time_limit, self.start)
            .observed_by(self.on_progress.as_ref().map(|callback| Arc::clone(&callback.0)))
    }

    /// The meter of a call that starts now.
    pub(crate) fn meter(&self) -> Result<Meter> {
        let budget = self.budget();
        budget.check().map(|()| Meter::tuned(budget, self.thresholds()))
    }
}
