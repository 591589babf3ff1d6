//! Starts the threads that share a job with the calling one.

use std::thread::{Builder, Scope, ScopedJoinHandle};

/// Starts `work` on a new thread, unless the system refuses one.
///
/// Linux tends to start a thread on its parent's core, where one of the two waits some milliseconds
/// to be moved. So the new thread moves at once, which takes a tenth to a fifth off a 13 ms run.
pub(crate) fn start<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    #[cfg(target_os = "linux")]
    let work = {
        let parents_core = rustix::thread::sched_getcpu();
        move || {
            // Staying is only slower.
            let _ = leave_core(parents_core);
            work()
        }
    };
    Builder::new().spawn_scoped(scope, work).ok()
}

/// Moves this thread off `core`, if another is allowed. Afterward it may run wherever it could before.
#[cfg(target_os = "linux")]
fn leave_core(core: usize) -> rustix::io::Result<()> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    if sched_getcpu() != core || core >= CpuSet::MAX_CPU {
        return Ok(());
    }
    let allowed = sched_getaffinity(None)?;
    let mut others = allowed;
    others.unset(core);
    sched_setaffinity(None, &others)?;
    sched_setaffinity(None, &allowed)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    #[test]
    fn a_thread_keeps_the_cores_of_its_parent_even_if_that_is_one() {
        let mut only = CpuSet::new();
        only.set(sched_getcpu());
        for cores in [sched_getaffinity(None).unwrap(), only] {
            sched_setaffinity(None, &cores).unwrap();
            let kept = || {
                let _ = super::leave_core(sched_getcpu());
                sched_getaffinity(None).unwrap()
            };
            assert!(
                std::thread::scope(|scope| super::start(scope, kept).unwrap().join()).unwrap()
                    == cores
            );
        }
    }
}
