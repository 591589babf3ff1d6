//! Threads: those that share a job with the calling one, and one for a call that cannot be stopped.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::{Builder, Scope, ScopedJoinHandle};
use std::time::Duration;

use super::error::{Error, Result};
use super::work::Budget;

/// Starts `work` on a new thread, unless the system refuses one.
pub(crate) fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    Builder::new().spawn_scoped(scope, work).ok()
}

/// What `thread` ends with. A panic of it goes on in this thread.
pub(crate) fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Runs `call`, which checks no limits, on a thread with a stack of `stack_bytes`. When `budget` ends,
/// the caller stops waiting for it.
pub(crate) fn detached<T: Send + 'static>(
    stack_bytes: usize,
    budget: &Budget,
    call: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = channel();
    Builder::new()
        .stack_size(stack_bytes)
        .spawn(move || sender.send(call()))
        .map_err(|cause| Error::too_large(format!("no stack for the solver: {cause}")))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => budget.check()?,
            Err(RecvTimeoutError::Disconnected) => return Err(Error::solver("the solver failed")),
        }
    }
}
