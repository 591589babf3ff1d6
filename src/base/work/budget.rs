//! How long a job may go on: until its deadline passes, or it is cancelled.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::base::Instant;
use crate::base::error::{Error, ErrorKind, Result};

/// How far a call has come. [`Options::on_progress`](crate::Options::on_progress) gets to see it.
#[derive(Debug)]
pub struct Progress {
    fraction: Option<f64>,
    /// Whether some answer is known for a board that is being solved, though not yet the best.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command reads it"))]
    pub(crate) has_first_answer: bool,
    /// While the best packing so far is kept: the fewest cells that can stay uncovered, and the fewest so far.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command reads it"))]
    pub(crate) range: Option<[usize; 2]>,
}

impl Progress {
    /// The latest estimate of how much of the work is done, from 0 to 1. Only a long count has one.
    pub fn fraction(&self) -> Option<f64> {
        self.fraction
    }
}

pub(crate) type Callback = dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync;

/// A progress callback, with what it needs to remember during one job.
struct Observer {
    callback: Arc<Callback>,
    /// The bits of [`Progress::fraction`], with 0 for `None`.
    fraction: AtomicU64,
    /// How many threads are on a board for which [`Progress::has_first_answer`] holds.
    first_answers: AtomicIsize,
    range: Mutex<Option<[usize; 2]>>,
    has_stopped: AtomicBool,
}

/// The permission to keep working. Clones share the cancel flag and the progress callback.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    deadline: Option<(Instant, Duration)>,
    cancelled: Arc<AtomicBool>,
    observer: Option<Arc<Observer>>,
}

impl Budget {
    /// A budget that ends when `cancelled` is set.
    pub(crate) fn until(cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, ..Self::default() }
    }

    /// This budget, ending `limit` from now at the latest.
    pub(crate) fn within(self, limit: Option<Duration>) -> Self {
        self.within_from(limit, None)
    }

    /// This budget, ending `limit` after `start`, or after now, at the latest.
    pub(crate) fn within_from(mut self, limit: Option<Duration>, start: Option<Instant>) -> Self {
        let end = |limit| Some((start.unwrap_or_else(Instant::now).checked_add(limit)?, limit));
        self.deadline = self.deadline.into_iter().chain(limit.and_then(end)).min();
        self
    }

    /// Has every check call `callback`, so that showing progress needs no thread.
    pub(crate) fn observed_by(self, callback: Option<Arc<Callback>>) -> Self {
        let new = |callback| Observer {
            callback,
            fraction: 0.into(),
            first_answers: 0.into(),
            range: None.into(),
            has_stopped: false.into(),
        };
        Self { observer: callback.map(new).map(Arc::new), ..self }
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// Setting this flag makes every check fail.
    pub(crate) fn cancel_flag(&self) -> &Arc<AtomicBool> {
        &self.cancelled
    }

    /// Has `write` write to `target` through a buffer, for as long as this budget lasts.
    pub(crate) fn write(
        &self,
        target: impl Write,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let target = BufWriter::with_capacity(1 << 16, target);
        let mut output = Guarded { budget: self, target, unchecked: 0 };
        write(&mut output)?;
        output.flush().map_err(Error::writing)
    }

    /// Calls the progress callback, with a new estimate of the `fraction` done if there is one.
    /// An estimate of 0 withdraws the last one.
    pub(crate) fn report(&self, fraction: Option<f64>) {
        let Some(observer) = self.observer.as_ref().filter(|_| !self.is_cancelled()) else {
            return;
        };
        fraction.inspect(|new| observer.fraction.store(new.to_bits(), Ordering::Relaxed));
        let latest = f64::from_bits(observer.fraction.load(Ordering::Relaxed));
        let has_first_answer = observer.first_answers.load(Ordering::Relaxed) > 0;
        let (fraction, range) = ((latest > 0.0).then_some(latest.min(1.0)), observer.range.lock());
        let progress =
            Progress { fraction, has_first_answer, range: range.map_or(None, |range| *range) };
        if (observer.callback)(&progress).is_break() {
            observer.has_stopped.store(true, Ordering::Relaxed);
        }
    }

    /// Changes the number of boards for which [`Progress::has_first_answer`] holds.
    pub(super) fn add_first_answers(&self, change: isize) {
        if let Some(observer) = &self.observer {
            observer.first_answers.fetch_add(change, Ordering::Relaxed);
        }
    }

    /// Sets [`Progress::range`].
    pub(crate) fn report_range(&self, range: Option<[usize; 2]>) {
        if let Some(mut own) =
            self.observer.as_ref().and_then(|observer| observer.range.lock().ok())
        {
            *own = range;
        }
    }

    fn is_cancelled(&self) -> bool {
        let stop = self.observer.as_ref().map(|observer| &observer.has_stopped);
        self.cancelled.load(Ordering::Relaxed)
            || stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.report(None);
        self.check_silently()
    }

    /// A check that reports no progress, for while a person may be typing.
    pub(crate) fn check_silently(&self) -> Result<()> {
        match self.deadline {
            Some((end, limit)) if Instant::now() >= end => Err(Error::new(
                ErrorKind::TimeLimit,
                format!("the time limit of {} s has passed", limit.as_secs_f64()),
            )),
            _ if self.is_cancelled() => Err(Error::new(ErrorKind::Cancelled, "interrupted")),
            _ => Ok(()),
        }
    }
}

/// The output between two checks of the budget.
const BYTES_PER_CHECK: usize = 2048;

struct Guarded<'a, W> {
    budget: &'a Budget,
    target: W,
    unchecked: usize,
}

impl<W: Write> Write for Guarded<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unchecked += bytes.len();
        if self.unchecked >= BYTES_PER_CHECK {
            self.unchecked = 0;
            self.budget.check().map_err(io::Error::other)?;
        }
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}
