//! How long a job may go on: until its deadline passes, or it is cancelled.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::base::error::{Error, ErrorKind, Result};

/// Hears that a job is alive, and which share of it is done if that is known.
type Pulse = dyn Fn(Option<f64>) + Send + Sync;

/// The permission to keep working. Clones share the cancel flag.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    deadline: Option<(Instant, Duration)>,
    cancelled: Arc<AtomicBool>,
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
        self.check_silently()
    }

    /// A check that draws no progress, for while a person may be typing.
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
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}
