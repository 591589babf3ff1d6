//! Lets a command that has started programs or temporary files clean up when it is told to stop.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::Thread;

use signal_hook::consts::signal;

use crate::Options;

#[cfg(unix)]
const STOPPING: [i32; 4] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(not(unix))]
const STOPPING: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// The signal that came, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);
/// It is set once signals are trapped.
static REAPER: OnceLock<Option<orphans::Reaper>> = OnceLock::new();

/// From now on a signal cancels the calls with `options`, so that the command unwinds as it does at
/// its time limit. It also unparks `watchdog`.
#[expect(unsafe_code, reason = "signals are set by system calls")]
pub(super) fn trap(options: &Options, watchdog: Option<&'static Thread>) {
    REAPER.get_or_init(|| {
        for number in STOPPING.into_iter().filter(|&number| !is_ignored(number)) {
            let cancelled = Arc::clone(options.budget().cancel_flag());
            let handler = move || {
                CAUGHT.store(number, Ordering::SeqCst);
                cancelled.store(true, Ordering::SeqCst);
                watchdog.inspect(|watchdog| watchdog.unpark());
            };
            // A signal that cannot be trapped keeps its usual effect.
            // SAFETY: The handler allocates nothing and cannot panic. It stores to atomics, and
            // wakes a thread through a futex or semaphore.
            let _ = unsafe { signal_hook::low_level::register(number, handler) };
        }
        #[cfg(unix)]
        {
            // With a handler, a file that outgrows its limit is a failed write.
            let _ = signal_hook::flag::register(signal::SIGXFSZ, Arc::default());
            // While this is ignored, which a parent can pass on, programs leave no exit status.
            // SAFETY: No handler of ours is replaced.
            unsafe { libc::signal(signal::SIGCHLD, libc::SIG_DFL) };
        }
        orphans::Reaper::open()
    });
}

pub(super) fn is_caught() -> bool {
    CAUGHT.load(Ordering::SeqCst) != 0
}

/// Ends any process left, and then dies of the signal that was caught, if one was.
pub(super) fn release() {
    REAPER.get().into_iter().flatten().for_each(orphans::Reaper::close);
    if let number @ 1.. = CAUGHT.load(Ordering::SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(number);
    }
}

/// Whether the parent had the signal ignored, as `nohup` does.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only a system call tells")]
fn is_ignored(number: i32) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and without a new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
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
