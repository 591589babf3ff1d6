//! Runs a call of the library without the interpreter's lock, so that Ctrl-C can still end it.
//!
//! Python runs its signal handlers only when the main thread asks for that. So the library's progress callback
//! asks now and then, and stops the call if a handler raises an exception.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use gridsolve::{ErrorKind, Options, Progress};
use pyo3::prelude::*;

use crate::{error, memory};

/// Asking takes the interpreter's lock, which may mean waiting for another thread.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    /// When signals were last asked for. It is `None` outside of a call, and so on the library's own threads.
    static LAST_ASKED: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal handler has raised during the current call.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// The options that every [`call`] must start from.
pub(crate) static WATCHFUL: LazyLock<Options> =
    LazyLock::new(|| Options::default().on_progress(watch));

fn watch(_: &Progress) -> ControlFlow<()> {
    if LAST_ASKED.get().is_some_and(|last| last.elapsed() >= SIGNAL_INTERVAL) {
        if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
            RAISED.set(Some(raised));
            return ControlFlow::Break(());
        }
        LAST_ASKED.set(Some(Instant::now()));
    }
    if memory::is_running_out() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Runs `work` while other Python threads go on.
pub(crate) fn call<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, gridsolve::Error> + Send,
) -> PyResult<T> {
    // Many short calls in a row, as by `list(rules.generate())`, would otherwise never ask.
    py.check_signals()?;
    // A signal handler may make a call of its own.
    let outer = LAST_ASKED.replace(Some(Instant::now()));
    let outcome = py.detach(work);
    LAST_ASKED.set(outer);
    memory::forget_growth();
    match (RAISED.take(), outcome) {
        (Some(raised), _) => Err(raised),
        // Only `watch` cancels, and it was not for a signal.
        (None, Err(error)) if error.kind() == ErrorKind::Cancelled => Err(out_of_memory()),
        (None, outcome) => outcome.map_err(error::exception),
    }
}

fn out_of_memory() -> PyErr {
    error::of_kind(ErrorKind::SizeLimit, "out of memory: the system refuses more".into())
}

/// Checks for Ctrl-C and low memory, in a loop that holds the interpreter's lock.
pub(crate) fn check(py: Python<'_>) -> PyResult<()> {
    if memory::is_running_out() { Err(out_of_memory()) } else { py.check_signals() }
}

/// The text that `write` writes.
pub(crate) fn written(
    write: impl FnOnce(&mut Vec<u8>) -> Result<(), gridsolve::Error>,
) -> Result<String, gridsolve::Error> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| String::from_utf8_lossy(&bytes).into_owned())
}
