//! How long a job may go on. It ends in one of three ways, each with an error of its own: the
//! deadline passes, the job is cancelled, or a try has used up the work that it was allowed.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::error::{Error, ErrorKind, Result};

/// Writing this much counts as the work of one check. It is what varisat logs in that time, and its
/// log is all that we see of its work.
const BYTES_PER_CHECK: usize = 512;

/// Hears that a job is alive, and which share of it is done if that is known.
type Pulse = dyn Fn(Option<f64>) + Send + Sync;

/// The permission to keep working. Clones share the cancel flag and the work that is left.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    deadline: Option<(Instant, Duration)>,
    cancelled: Arc<AtomicBool>,
    /// Work is counted in checks, which come every few dozen microseconds of it.
    checks_left: Option<Arc<AtomicUsize>>,
    pulse: Option<Arc<Pulse>>,
}

impl Budget {
    /// A budget that ends when `cancelled` is set.
    pub(crate) fn until(cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..Self::default() }
    }

    /// This budget, ending `limit` from now at the latest.
    pub(crate) fn within(mut self, limit: Option<Duration>) -> Self {
        let end = limit.and_then(|limit| Some((Instant::now().checked_add(limit)?, limit)));
        self.deadline = self.deadline.into_iter().chain(end).min();
        self
    }

    /// Has every check call `pulse`, which lets progress be drawn without a thread.
    pub(crate) fn with_pulse(
        mut self,
        pulse: impl Fn(Option<f64>) + Send + Sync + 'static,
    ) -> Self {
        self.pulse = Some(Arc::new(pulse));
        self
    }

    /// Setting this flag makes every check fail.
    pub(crate) fn cancel_flag(&self) -> &Arc<AtomicBool> {
        &self.cancelled
    }

    /// Runs `work` under this budget and for at most `checks` of work, which this budget pays for.
    pub(super) fn lend<T>(&self, checks: usize, work: impl FnOnce(Self) -> T) -> T {
        let own = self.checks_left.as_deref();
        let lent = own.map_or(checks, |left| left.load(Ordering::Relaxed).min(checks));
        let left = Arc::new(AtomicUsize::new(lent));
        let outcome = work(Self { checks_left: Some(Arc::clone(&left)), ..self.clone() });
        self.spend(lent - left.load(Ordering::Relaxed));
        outcome
    }

    /// Takes `checks` off the work that is left. Returns whether there was any.
    fn spend(&self, checks: usize) -> bool {
        self.checks_left.as_ref().is_none_or(|left| {
            let less = |left: usize| (left > 0).then(|| left.saturating_sub(checks));
            left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, less).is_ok()
        })
    }

    /// A writer that passes bytes on to `target` for as long as this budget lasts.
    pub(crate) fn guard<W: Write>(&self, target: W) -> impl Write + use<W> {
        Guarded { budget: self.clone(), target }
    }

    /// Says that about `share` of the job, from 0 to 1, is done.
    pub(crate) fn report(&self, share: Option<f64>) {
        if let Some(pulse) = &self.pulse {
            pulse(share);
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.report(None);
        self.check_silently()?;
        if self.spend(1) { Ok(()) } else { Err(Error::out_of_work()) }
    }

    /// A check that draws no progress and counts no work, for while a person may be typing.
    pub(crate) fn check_silently(&self) -> Result<()> {
        match self.deadline {
            Some((end, limit)) if Instant::now() >= end => Err(Error::new(
                ErrorKind::TimeLimit,
                format!("the time limit of {} s has passed", limit.as_secs_f64()),
            )),
            _ if self.cancelled.load(Ordering::Relaxed) => {
                Err(Error::new(ErrorKind::Cancelled, "interrupted"))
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
        self.budget.spend(bytes.len() / BYTES_PER_CHECK);
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}
