//! System calls that another program can keep from returning, counted so that other threads can tell when one is stuck.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// A call that lasts this long is stuck.
pub(super) const PATIENCE: Duration = Duration::from_millis(400);

/// For each kind of wait, how many calls have begun and how many have returned.
static BEGUN: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];
static RETURNED: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

#[derive(Clone, Copy)]
pub(super) enum Wait {
    Input,
    Output,
}

impl Wait {
    /// Makes a `call` that another program can keep from returning.
    pub(super) fn during<T>(self, call: impl FnOnce() -> T) -> T {
        BEGUN[self as usize].fetch_add(1, Ordering::SeqCst);
        let outcome = call();
        RETURNED[self as usize].fetch_add(1, Ordering::SeqCst);
        outcome
    }

    /// If a call is under way, a number that stays the same until one returns.
    pub(super) fn pending(self) -> Option<usize> {
        let returned = RETURNED[self as usize].load(Ordering::SeqCst);
        (BEGUN[self as usize].load(Ordering::SeqCst) != returned).then_some(returned)
    }
}

/// Gives an answer that another thread is writing a moment to get out whole.
pub(super) fn let_output_finish() {
    let (start, pending) = (Instant::now(), Wait::Output.pending());
    while pending.is_some() && Wait::Output.pending() == pending && start.elapsed() < 5 * PATIENCE {
        thread::sleep(PATIENCE / 100);
    }
}
