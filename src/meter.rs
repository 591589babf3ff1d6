//! How long a run may go on, and how much work it has done.

use std::io::{self, Write};
use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind, Result};

/// The permission to keep working. Clones share the stop flag.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    deadline: Option<(Instant, Duration)>,
    stop: Arc<AtomicBool>,
    pulse: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Budget {
    /// This budget, ending `limit` from now at the latest.
    pub(crate) fn within(mut self, limit: Option<Duration>) -> Self {
        let end = limit.and_then(|limit| Some((Instant::now().checked_add(limit)?, limit)));
        self.deadline = self.deadline.into_iter().chain(end).min();
        self
    }

    /// This budget without its deadline.
    pub(crate) fn unlimited(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// Has every check call `pulse`, which lets progress be drawn without a thread.
    pub(crate) fn with_pulse(mut self, pulse: impl Fn() + Send + Sync + 'static) -> Self {
        self.pulse = Some(Arc::new(pulse));
        self
    }

    /// Setting this flag makes every check fail.
    pub(crate) fn stop_flag(&self) -> &Arc<AtomicBool> {
        &self.stop
    }

    /// A writer that passes bytes on to `target` for as long as this budget lasts.
    pub(crate) fn guard<W: Write>(&self, target: W) -> impl Write + use<W> {
        Guarded { budget: self.clone(), target }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if let Some(pulse) = &self.pulse {
            pulse();
        }
        self.check_silently()
    }

    /// A check that draws no progress, for while a person may be typing.
    pub(crate) fn check_silently(&self) -> Result<()> {
        match self.deadline {
            Some((end, limit)) if Instant::now() >= end => Err(Error::new(
                ErrorKind::TimeLimit,
                format!("the time limit of {} s has passed", limit.as_secs_f64()),
            )),
            _ if self.stop.load(Ordering::Relaxed) => {
                Err(Error::new(ErrorKind::TimeLimit, "interrupted"))
            }
            _ => Ok(()),
        }
    }
}

struct Guarded<W> {
    budget: Budget,
    target: W,
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

/// Totals over the cases solved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub cases: usize,
    pub cells: usize,
    pub nodes: usize,
    pub edges: usize,
    pub augmentations: usize,
    pub blossoms: usize,
    pub variables: usize,
    pub clauses: usize,
    pub sat_queries: usize,
    pub positions: usize,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.cases += other.cases;
        self.cells += other.cells;
        self.nodes += other.nodes;
        self.edges += other.edges;
        self.augmentations += other.augmentations;
        self.blossoms += other.blossoms;
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.sat_queries += other.sat_queries;
        self.positions += other.positions;
    }
}

/// One thread's view of the budget, and its tally.
#[derive(Default)]
pub(crate) struct Meter {
    pub budget: Budget,
    pub stats: Stats,
    unchecked: usize,
}

impl Meter {
    /// Steps between two looks at the clock. A step takes some nanoseconds.
    const STEPS_PER_CHECK: usize = 1 << 14;

    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Runs `work` for about a tenth of a second, and gives `None` if that is not enough or it meets
    /// a size limit. The measure is work and not time, so the outcome is the same everywhere.
    pub(crate) fn briefly<T>(
        &self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        const CHECKS: usize = 1000;
        let budget = Budget::default();
        let (checks, stop) = (AtomicUsize::new(0), Arc::clone(&budget.stop));
        let budget = budget.with_pulse(move || {
            stop.store(checks.fetch_add(1, Ordering::Relaxed) >= CHECKS, Ordering::Relaxed)
        });
        match work(&mut Self::new(budget)) {
            Err(error) if matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::SizeLimit) => {
                self.budget.check().map(|()| None)
            }
            outcome => outcome.map(Some),
        }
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
