//! Lets a command that has started programs or temporary files clean up when it is told to stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::signal;

use crate::base::budget::Budget;

#[cfg(unix)]
const STOPPING: [i32; 4] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const STOPPING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

struct Trap {
    /// The signal that came, or 0.
    caught: Arc<AtomicUsize>,
    reaper: Option<orphans::Reaper>,
}

static TRAP: OnceLock<Trap> = OnceLock::new();

/// From now on a signal ends `budget`, so that the command unwinds as it does at its time limit.
pub(super) fn trap(budget: &Budget) {
    TRAP.get_or_init(|| {
        let (caught, ignored) = (Arc::default(), ignored_signals());
        // A signal that cannot be trapped keeps its usual effect.
        for number in STOPPING.into_iter().filter(|&number| ignored >> (number - 1) & 1 == 0) {
            let _ = signal_hook::flag::register_usize(number, Arc::clone(&caught), number as usize);
            let _ = signal_hook::flag::register(number, Arc::clone(budget.cancel_flag()));
        }
        // With a handler, a file that outgrows its limit is a failed write.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal::SIGXFSZ, Arc::default());
        Trap { caught, reaper: orphans::Reaper::open() }
    });
}

/// Makes running out of memory exit with `code`. The runtime says what it could not allocate, and
/// then aborts. A panic, which is a bug, still aborts.
pub(super) fn exit_when_out_of_memory(code: u8) {
    let is_no_bug = Arc::new(AtomicBool::new(true));
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal::SIGABRT,
        code.into(),
        Arc::clone(&is_no_bug),
    );
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        is_no_bug.store(false, Ordering::SeqCst);
        report(panic);
    }));
}

/// Ends any process left, and then dies of the signal that was caught, if one was.
pub(super) fn release() {
    let Some(trap) = TRAP.get() else { return };
    trap.reaper.iter().for_each(orphans::Reaper::close);
    if let number @ 1.. = trap.caught.load(Ordering::SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(number as i32);
    }
}

/// A bit for each signal that the parent had ignored, as `nohup` does, the lowest for signal 1.
/// Only Linux tells without `unsafe`.
fn ignored_signals() -> u64 {
    super::own_status("SigIgn").and_then(|mask| u64::from_str_radix(&mask, 16).ok()).unwrap_or(0)
}

/// A process that leaves its group escapes the killing of that group. Linux hands it to us.
#[cfg(target_os = "linux")]
mod orphans {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };

    pub(super) struct Reaper {
        /// Children from before an `exec`, such as a shell's `>(tee log)`.
        inherited: Vec<Pid>,
    }

    impl Reaper {
        pub(super) fn open() -> Option<Self> {
            set_child_subreaper(Some(getpid())).ok().map(|()| Self { inherited: children() })
        }

        pub(super) fn close(&self) {
            // Each death can leave new orphans.
            loop {
                let strays = children().into_iter().filter(|child| !self.inherited.contains(child));
                let killed: Vec<Pid> =
                    strays.filter(|&child| kill_process(child, Signal::KILL).is_ok()).collect();
                if killed
                    .into_iter()
                    .filter(|&child| waitpid(Some(child), WaitOptions::empty()).is_ok())
                    .count()
                    == 0
                {
                    return;
                }
            }
        }
    }

    fn children() -> Vec<Pid> {
        let us = std::process::id().to_string();
        let child = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // The line reads "pid (name) state parent ...", and the name may hold anything.
            let stat = String::from_utf8_lossy(&std::fs::read(entry.path().join("stat")).ok()?)
                .into_owned();
            (stat.rsplit_once(')')?.1.split_whitespace().nth(1)? == us).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod orphans {
    pub(super) struct Reaper;

    impl Reaper {
        pub(super) fn open() -> Option<Self> {
            Some(Self)
        }

        pub(super) fn close(&self) {}
    }
}
