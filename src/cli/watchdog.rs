//! Ends a command that should have stopped, but is stuck in a system call.
//!
//! Work checks its budget and unwinds. A write to a full pipe, or the opening of a FIFO, cannot. Such
//! calls are made through [`Wait::during`]. A thread sleeps until the time limit or a trapped signal,
//! and from then on looks for a call that does not return. A run with neither has no such thread.

use std::sync::OnceLock;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::wait::{PATIENCE, Wait};
use super::{UNFINISHED, console, signals};
use crate::Options;
use crate::base::error::{Error, ErrorKind};
use crate::base::process::remove_leftovers;

const STACK: usize = 256 << 10;

static LIMIT: OnceLock<(Instant, Duration)> = OnceLock::new();
static WATCHDOG: OnceLock<Option<Thread>> = OnceLock::new();

/// Watches over a time limit that starts now.
pub(super) fn set_limit(limit: Duration) {
    if LIMIT.set((Instant::now(), limit)).is_ok() {
        start().inspect(|watchdog| watchdog.unpark());
    }
}

/// From now on a signal cancels the calls with `options`, and wakes the watchdog.
pub(super) fn trap_signals(options: &Options) {
    signals::trap(options, start());
}

/// The watchdog, which is to be unparked when a signal is caught. The system may refuse a thread.
fn start() -> Option<&'static Thread> {
    let spawn = || thread::Builder::new().stack_size(STACK).spawn(watch).ok();
    WATCHDOG.get_or_init(|| spawn().map(|handle| handle.thread().clone())).as_ref()
}

fn watch() {
    while !signals::is_caught() {
        match LIMIT.get().map(|(start, limit)| limit.saturating_sub(start.elapsed())) {
            None => thread::park(),
            Some(Duration::ZERO) => break,
            Some(left) => thread::park_timeout(left),
        }
    }
    loop {
        let before = [Wait::Output, Wait::Input].map(|wait| (wait, wait.pending()));
        thread::sleep(PATIENCE);
        for (wait, pending) in before {
            if pending.is_some() && wait.pending() == pending {
                give_up(wait);
            }
        }
    }
}

fn give_up(wait: Wait) -> ! {
    remove_leftovers();
    signals::release();
    let seconds = LIMIT.get().map_or(0.0, |(_, limit)| limit.as_secs_f64());
    let awaited = match wait {
        Wait::Input => "input",
        Wait::Output => "the output to be read",
    };
    let message = format!("the time limit of {seconds} s has passed while waiting for {awaited}");
    // Standard error may be the very pipe that is full.
    let (done, is_done) = std::sync::mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        console::report(&Error::new(ErrorKind::TimeLimit, message));
        done.send(())
    });
    let _ = is_done.recv_timeout(PATIENCE);
    signal_hook::low_level::exit(UNFINISHED.into())
}
